#include "engine/leases/coordinator.h"

#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>
#include <set>

namespace reprise {
namespace {

constexpr std::size_t mostLosses = 256;
constexpr std::size_t longestLine = 1000;

template <class Claims>
auto* claimOf(Claims& claims, const std::string& key) {
    const auto found = std::ranges::find(claims, key, &Claim::key);
    return found == claims.end() ? nullptr : &*found;
}

/// The claims that must end before the waiter at `place` is granted. Other claims of the same owner are left
/// out, because each is a separate job that ends by itself.
std::vector<const Claim*> ahead(const Resource& resource, std::size_t place) {
    std::vector<const Claim*> claims;
    for (const auto& holder : resource.holders)
        claims.push_back(&holder);
    for (std::size_t index = 0; index < place; ++index)
        claims.push_back(&resource.line[index]);
    std::erase_if(claims, [&](const Claim* other) { return other->owner == resource.line[place].owner; });
    return claims;
}

} // namespace

Coordinator::Coordinator(Ledger& ledger, Policy policy, std::int64_t now, IsAlive isAlive)
    : ledger_(ledger), policy_(policy), now_(now), isAlive_(std::move(isAlive)) {
    const auto isOrphan = [&](const Claim& claim) {
        return (!claim.processes.empty() && std::ranges::none_of(claim.processes, isAlive_)) ||
               (!claim.waiter.empty() && !isAlive_(claim.waiter));
    };
    for (auto& [name, resource] : ledger_.resources) {
        remove(
            name, resource.holders,
            [&](const Claim& claim) { return claim.until <= now_ && claim.calls == 0; },
            LeaseEventKind::Expired,
            policy_.slides ? "it expired, because no call came in time" : "it expired");
        for (auto* claims : {&resource.holders, &resource.line})
            remove(name, *claims, isOrphan, LeaseEventKind::Orphaned,
                   "the process that it was tied to ended");
        if (!resource.process.empty() && !isAlive_(resource.process))
            resource = {.holders = resource.holders, .line = resource.line};
    }
    settle();
}

void Coordinator::settle() {
    for (auto& [name, resource] : ledger_.resources)
        promote(name, resource);
    std::erase_if(ledger_.resources, [](const auto& entry) { return entry.second == Resource(); });
}

void Coordinator::promote(const std::string& name, Resource& resource) {
    while (!resource.line.empty() && !resource.closed) {
        const auto isIdle = [&](const Claim& holder) {
            return holder.calls == 0 && now_ - holder.lastSeen >= policy_.takeoverAfter;
        };
        if (resource.holders.size() >= resource.capacity && policy_.takeoverAfter > 0)
            remove(name, resource.holders, isIdle, LeaseEventKind::TakenOver,
                   resource.line.front().owner + " took it over after " +
                       std::to_string(policy_.takeoverAfter / 1000) + " s without a call");
        if (resource.holders.size() >= resource.capacity)
            return;
        Claim claim = resource.line.front();
        resource.line.erase(resource.line.begin());
        claim.waiter.clear();
        claim.since = now_;
        claim.until = now_ + claim.ttl;
        claim.lastSeen = policy_.slides ? now_ : 0;
        events_.push_back({LeaseEventKind::Granted, name, claim.owner});
        resource.holders.push_back(std::move(claim));
    }
}

std::size_t Coordinator::remove(const std::string& name, std::vector<Claim>& claims,
                                const std::function<bool(const Claim&)>& goes, LeaseEventKind kind,
                                const std::string& why) {
    return std::erase_if(claims, [&](const Claim& claim) {
        if (!goes(claim))
            return false;
        events_.push_back({kind, name, claim.owner});
        if (!why.empty())
            ledger_.losses.push_back({name, claim.key, claim.owner, why});
        if (ledger_.losses.size() > mostLosses)
            ledger_.losses.erase(ledger_.losses.begin());
        return true;
    });
}

void Coordinator::acquire(const std::string& name, Claim claim, bool mayWait) {
    if (holding(name, claim.key) || position(name, claim.key) > 0)
        return;
    Resource& resource = ledger_.resources[name];
    if (resource.line.size() >= longestLine)
        throw busy(std::to_string(longestLine) + " are waiting for " + inQuotes(name) +
                   " already. Try again later.");
    claim.since = now_;
    resource.line.push_back(claim);
    promote(name, resource);
    if (holding(name, claim.key))
        return;
    const auto cycle = mayWait ? cycleThrough(claim) : std::nullopt;
    if (mayWait && !cycle) {
        events_.push_back({LeaseEventKind::Queued, name, claim.owner});
        return;
    }
    resource.line.pop_back();
    if (cycle)
        throw conflict("waiting would never end, because it closes a cycle: " + *cycle +
                       ". Release what you hold first.");
}

std::optional<std::string> Coordinator::cycleThrough(const Claim& claim) const {
    struct Wait {
        std::string resource;
        std::size_t capacity;
        std::vector<const Claim*> ahead;
    };
    std::map<std::string, std::vector<Wait>> stuck;
    for (const auto& [name, resource] : ledger_.resources)
        for (std::size_t place = 0; place < resource.line.size(); ++place)
            stuck[resource.line[place].owner].push_back({name, resource.capacity, ahead(resource, place)});
    // Owners whose waits will end are removed until only the deadlocked are left. A wait never ends if the
    // deadlocked owners ahead of it fill the resource.
    const auto isStuck = [&](const Claim* other) { return stuck.contains(other->owner); };
    const auto neverEnds = [&](const Wait& wait) {
        return static_cast<std::size_t>(std::ranges::count_if(wait.ahead, isStuck)) >= wait.capacity;
    };
    while (std::erase_if(
               stuck, [&](const auto& entry) { return std::ranges::none_of(entry.second, neverEnds); }) > 0) {
    }
    if (!stuck.contains(claim.owner))
        return std::nullopt;
    std::vector<std::string> links;
    std::set<std::string> seen;
    for (std::string owner = claim.owner; seen.insert(owner).second;) {
        const Wait& wait = *std::ranges::find_if(stuck.at(owner), neverEnds);
        const auto own = std::ranges::find(wait.ahead, claim.owner, &Claim::owner);
        const Claim* next = own != wait.ahead.end() ? *own : *std::ranges::find_if(wait.ahead, isStuck);
        links.push_back(owner + " waits for " + inQuotes(wait.resource) +
                        (next->until > 0 ? ", held by " : ", behind ") + next->owner);
        owner = next->owner;
    }
    return joined(links, "; ");
}

bool Coordinator::extend(const std::string& name, const std::string& key, std::int64_t ttl) {
    if (!holding(name, key))
        return false;
    Claim& claim = *claimOf(ledger_.resources[name].holders, key);
    claim.ttl = ttl;
    claim.until = policy_.slides ? now_ + ttl : std::max(claim.until, now_ + ttl);
    events_.push_back({LeaseEventKind::Extended, name, claim.owner});
    return true;
}

bool Coordinator::touch(const std::string& name, const std::string& key, int calls) {
    if (!holding(name, key))
        return false;
    Claim& claim = *claimOf(ledger_.resources[name].holders, key);
    claim.calls += calls;
    claim.lastSeen = now_;
    claim.until = now_ + claim.ttl;
    return true;
}

bool Coordinator::release(const std::string& name, const std::string& key) {
    const auto count = remove(
        name, ledger_.resources[name].holders, [&](const Claim& claim) { return claim.key == key; },
        LeaseEventKind::Released, policy_.slides ? "it was released" : "");
    settle();
    return count > 0;
}

bool Coordinator::leave(const std::string& name, const std::string& key) {
    const auto count = remove(name, ledger_.resources[name].line,
                              [&](const Claim& claim) { return claim.key == key; }, LeaseEventKind::Left, {});
    settle();
    return count > 0;
}

std::size_t Coordinator::end(const std::string& name, const std::string& owner) {
    const auto count = remove(
        name, ledger_.resources[name].holders,
        [&](const Claim& claim) { return owner.empty() || claim.owner == owner; }, LeaseEventKind::Ended,
        "the person ended it");
    settle();
    return count;
}

std::size_t Coordinator::drop(const std::string& name, const std::string& owner) {
    const auto count = remove(
        name, ledger_.resources[name].line,
        [&](const Claim& claim) { return owner.empty() || claim.owner == owner; }, LeaseEventKind::Dropped,
        "the person took you out of the line");
    settle();
    return count;
}

void Coordinator::change(const std::string& name, const std::function<void(Resource&)>& how) {
    how(ledger_.resources[name]);
    settle();
}

const Claim* Coordinator::holding(const std::string& name, const std::string& key) const {
    const auto found = ledger_.resources.find(name);
    return found == ledger_.resources.end() ? nullptr : claimOf(found->second.holders, key);
}

std::size_t Coordinator::position(const std::string& name, const std::string& key) const {
    const auto found = ledger_.resources.find(name);
    const Claim* claim = found == ledger_.resources.end() ? nullptr : claimOf(found->second.line, key);
    return claim ? static_cast<std::size_t>(claim - found->second.line.data()) + 1 : 0;
}

std::optional<std::int64_t> Coordinator::nextDeadline() const {
    std::optional<std::int64_t> next;
    for (const auto& [name, resource] : ledger_.resources) {
        for (const auto& holder : resource.holders) {
            const bool contested = policy_.takeoverAfter > 0 && !resource.line.empty() && !resource.closed;
            const std::int64_t due =
                contested ? std::min(holder.until, holder.lastSeen + policy_.takeoverAfter) : holder.until;
            if (holder.calls == 0)
                next = std::min(next.value_or(due), due);
        }
    }
    return next;
}

} // namespace reprise
