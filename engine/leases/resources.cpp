#include "engine/leases/resources.h"

#include "engine/base/clock.h"
#include "engine/leases/known_resources.h"
#include "engine/leases/nested_runs.h"
#include "engine/os/process_id.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr std::int64_t expiryWarningMs = std::int64_t{5} * 60'000;

std::vector<ClaimInfo> describeClaims(const std::vector<Claim>& claims) {
    std::vector<ClaimInfo> list;
    list.reserve(claims.size());
    for (const auto& claim : claims)
        list.push_back({claim.owner, isoTime(claim.since), claim.until > 0 ? isoTime(claim.until) : ""});
    return list;
}

ResourceInfo describeResource(const std::string& name, const Resource& resource) {
    return {.name = name,
            .kind = resource.kind.empty() ? "other" : resource.kind,
            .about = resource.about,
            .capacity = resource.capacity,
            .holders = describeClaims(resource.holders),
            .line = describeClaims(resource.line)};
}

/// Those in the ledger, and those that are found on this machine.
std::map<std::string, Resource> allResources(const Ledger& ledger) {
    std::map<std::string, Resource> all = ledger.resources;
    for (const auto& known : knownResources()) {
        Resource& resource = all[known.name];
        if (resource.kind.empty()) {
            resource.kind = known.kind;
            resource.about = known.about;
        }
    }
    return all;
}

std::vector<ResourceInfo> listResources(const Ledger& ledger) {
    std::vector<ResourceInfo> list;
    for (const auto& [name, resource] : allResources(ledger))
        list.push_back(describeResource(name, resource));
    return list;
}

/// What this owner has lost since its last call. It is told once.
std::vector<std::string> takeLosses(Coordinator& leases, const std::string& owner) {
    std::vector<std::string> told;
    std::erase_if(leases.ledger().losses, [&](const Loss& loss) {
        if (loss.owner == owner)
            told.push_back("You lost your claim on " + inQuotes(loss.resource) + ": " + loss.why + ".");
        return loss.owner == owner;
    });
    return told;
}

ClaimStatus statusOf(Coordinator& leases, const std::string& name, const Claim& claim) {
    const Claim* held = leases.holding(name, claim.key);
    ClaimStatus result{.granted = held != nullptr};
    if (held) {
        result.expiresAt = isoTime(held->until);
        result.remainingMs = held->until - leases.now();
    } else if (const std::size_t position = leases.position(name, claim.key); position > 0) {
        result.position = position;
        result.holders = describeClaims(leases.ledger().resources[name].holders);
        result.message = "You are still in line, and keep your place. Acquire again, or run `reprise "
                         "lease wait`; `leave` gives it up.";
    }
    std::vector<std::string> warnings;
    for (const auto& [other, resource] : leases.ledger().resources)
        for (const auto& holder : resource.holders)
            if (holder.owner == claim.owner && holder.until - leases.now() <= expiryWarningMs)
                warnings.push_back("Your lease on " + inQuotes(other) + " ends at " +
                                   localTime(holder.until, "%T") + ". Extend or release it.");
    result.warning = joined(warnings, " ");
    result.lost = joined(takeLosses(leases, claim.owner), " ");
    return result;
}

Refusal notOwnersClaim(Coordinator& leases, const Claim& claim, const std::string& what) {
    const auto lost = takeLosses(leases, claim.owner);
    return conflict(claim.owner + " " + what + ". " +
                    (lost.empty() ? "See `list_resources`." : joined(lost, " ")));
}

} // namespace

Resources::Resources(const fs::path& stateFolder, EventLog& log, EventLog::Clock clock)
    : store_(stateFolder / "leases", log, std::move(clock)) {}

Resources::Resources(EventLog& log) : Resources(stateFolder(), log, wallClock) {}

ClaimStatus Resources::acquire(const std::string& name, Claim claim, std::chrono::milliseconds wait,
                               const Cancelled& cancelled) {
    requireName(name, "the resource's 'name'");
    requireName(claim.owner, "an 'owner'");
    claim.ttl = std::min(claim.ttl, longestLeaseMs);
    store_.transact(Actor::Agent, [&](Coordinator& leases) {
        refuseWaitForItself(leases.ledger(), name, claim);
        leases.acquire(name, claim, true);
    });
    return await(name, claim, wait, cancelled);
}

ClaimStatus Resources::await(const std::string& name, const Claim& claim, std::chrono::milliseconds wait,
                             const Cancelled& cancelled) {
    ClaimStatus result;
    const auto isSettled = [&](Coordinator& leases) {
        if (leases.position(name, claim.key) > 0)
            return false;
        result = statusOf(leases, name, claim);
        return true;
    };
    if (!store_.waitUntil(Actor::Agent, wait, cancelled, isSettled))
        store_.transact(Actor::Agent, [&](Coordinator& leases) { result = statusOf(leases, name, claim); });
    return result;
}

ClaimStatus Resources::extend(const std::string& name, const Claim& claim) {
    ClaimStatus result;
    store_.transact(Actor::Agent, [&](Coordinator& leases) {
        if (!leases.extend(name, claim.key, std::min(claim.ttl, longestLeaseMs)))
            throw notOwnersClaim(leases, claim, "does not hold " + inQuotes(name));
        result = statusOf(leases, name, claim);
    });
    return result;
}

ClaimStatus Resources::release(const std::string& name, const Claim& claim) {
    ClaimStatus result;
    store_.transact(Actor::Agent, [&](Coordinator& leases) {
        if (!leases.release(name, claim.key))
            throw notOwnersClaim(leases, claim, "does not hold " + inQuotes(name));
        result = statusOf(leases, name, claim);
    });
    result.released = true;
    return result;
}

ClaimStatus Resources::leave(const std::string& name, const Claim& claim) {
    ClaimStatus result;
    store_.transact(Actor::Agent, [&](Coordinator& leases) {
        if (leases.holding(name, claim.key))
            throw conflict(claim.owner + " has been granted " + inQuotes(name) +
                           " meanwhile. Release it instead.");
        if (!leases.leave(name, claim.key))
            throw notOwnersClaim(leases, claim, "is not in line for " + inQuotes(name));
        result = statusOf(leases, name, claim);
    });
    result.left = true;
    return result;
}

ResourceStatus Resources::status(const std::string& name, const std::string& owner) {
    ResourceStatus result;
    store_.transact(Actor::Agent, [&](Coordinator& leases) {
        result.resource = describeResource(name, allResources(leases.ledger())[name]);
        if (!owner.empty())
            result.claim = statusOf(leases, name, {owner, owner});
    });
    return result;
}

std::vector<ResourceInfo> Resources::list() {
    std::vector<ResourceInfo> list;
    store_.transact(Actor::Host, [&](Coordinator& leases) { list = listResources(leases.ledger()); });
    return list;
}

OrderedMap<OwnerClaims> Resources::owners() {
    OrderedMap<OwnerClaims> owners;
    for (const ResourceInfo& resource : list()) {
        for (const ClaimInfo& holder : resource.holders)
            owners[holder.owner].holds.push_back(resource.name);
        for (const ClaimInfo& waiter : resource.line)
            owners[waiter.owner].awaits.push_back(resource.name);
    }
    return owners;
}

void Resources::watch(const std::function<void(const std::vector<ResourceInfo>&)>& show,
                      const Cancelled& cancelled) {
    // Shown outside the transaction: a reader that stalls must not hold up everyone's leases.
    for (std::vector<ResourceInfo> last; !cancelled();)
        if (store_.waitUntil(Actor::Host, std::chrono::hours(1), cancelled, [&](Coordinator& leases) {
                return std::exchange(last, listResources(leases.ledger())) != last;
            }))
            show(last);
}

void Resources::declare(const std::string& name, std::size_t holders, const std::string& about) {
    requireName(name, "the resource's name");
    constexpr std::size_t longestAbout = 1000;
    if (holders < 1 || holders > mostHolders || about.size() > longestAbout || validUtf8(about) != about)
        throw badInput("a resource has from 1 to " + std::to_string(mostHolders) +
                       " holders, and a description of at most " + std::to_string(longestAbout) + " bytes.");
    store_.transact(Actor::Person, [&](Coordinator& leases) {
        leases.change(name, [&](Resource& resource) {
            resource = {holders, about, "declared", {}, resource.holders, resource.line};
        });
    });
}

void Resources::undeclare(const std::string& name) {
    store_.transact(Actor::Person, [&](Coordinator& leases) {
        if (allResources(leases.ledger())[name].kind != "declared")
            throw badInput(inQuotes(name) + " is not declared. See `reprise resources`.");
        leases.change(name, [](Resource& resource) {
            resource = {.holders = resource.holders, .line = resource.line};
        });
    });
}

void Resources::end(const std::string& name, const std::string& owner) {
    store_.transact(Actor::Person, [&](Coordinator& leases) {
        if (leases.end(name, owner) == 0)
            throw badInput((owner.empty() ? "nobody holds " : owner + " does not hold ") + inQuotes(name) +
                           ".");
    });
}

void Resources::drop(const std::string& name, const std::string& owner) {
    store_.transact(Actor::Person, [&](Coordinator& leases) {
        if (leases.drop(name, owner) == 0)
            throw badInput((owner.empty() ? "nobody is" : owner + " is not") + " in line for " +
                           inQuotes(name) + ".");
    });
}

void Resources::announceApp(const std::string& name, const std::string& about) {
    store_.transact(Actor::Host, [&](Coordinator& leases) {
        leases.change(name, [&](Resource& resource) {
            if (resource.kind != "declared")
                resource = {1, validUtf8(about), "app", ownProcessId(), resource.holders, resource.line};
        });
    });
}

std::string declaredResourcesNote() {
    std::vector<std::string> declared;
    try {
        EventLog log;
        for (const ResourceInfo& resource : Resources(log).list())
            if (resource.kind == "declared")
                declared.push_back(inQuotes(resource.name) + " (" + resource.about + ")");
    } catch (const std::exception&) {
        // The tools say what is wrong with the store; a client must still be able to connect.
    }
    return declared.empty() ? ""
                            : " The person has declared these resources: " + joined(declared, ", ") + ".";
}

} // namespace reprise
