#include "engine/leases/nested_runs.h"

#include "engine/os/process_id.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

/// The process ids of the enclosing runs, each in brackets.
constexpr const char* enclosingRunsVariable = "REPRISE_INSIDE_RUNS";

bool isClaimOfRun(const Claim& claim) {
    return !claim.processes.empty() && claim.key == claim.owner + "#" + claim.processes.front();
}

bool runEncloses(const Claim& holder, const std::string& process) {
    if (!isClaimOfRun(holder))
        return false;
    if (process == ownProcessId() &&
        environmentVariable(enclosingRunsVariable).find("[" + holder.processes.front() + "]") !=
            std::string::npos)
        return true;
    return descendsFrom(process, holder.processes.back());
}

struct NestedWait {
    std::string resource;
    /// The holders, of any resource, that cannot end before this wait does.
    std::vector<const Claim*> holdsUp;
};

NestedWait waitOfProcess(const Ledger& ledger, const std::string& name, const std::string& process) {
    NestedWait wait{name, {}};
    for (const auto& [other, resource] : ledger.resources)
        for (const Claim& holder : resource.holders)
            if (runEncloses(holder, process))
                wait.holdsUp.push_back(&holder);
    return wait;
}

std::vector<NestedWait> waitsInLine(const Ledger& ledger) {
    std::vector<NestedWait> waits;
    for (const auto& [name, resource] : ledger.resources)
        for (const Claim& claim : resource.line)
            waits.push_back(
                waitOfProcess(ledger, name, isClaimOfRun(claim) ? claim.processes.front() : claim.waiter));
    return waits;
}

bool isHeldUpBy(const Claim& holder, const NestedWait& wait) {
    return std::ranges::find(wait.holdsUp, &holder) != wait.holdsUp.end();
}

bool isFilledByHeldUp(const Resource& resource, const std::vector<NestedWait>& waits) {
    const auto heldUp = std::ranges::count_if(resource.holders, [&](const Claim& holder) {
        return std::ranges::any_of(waits, [&](const NestedWait& wait) { return isHeldUpBy(holder, wait); });
    });
    return static_cast<std::size_t>(heldUp) >= resource.capacity;
}

/// Waits that can end are removed until only the deadlocked are left.
std::vector<NestedWait> deadlockedAmong(const Ledger& ledger, std::vector<NestedWait> waits) {
    for (std::vector<NestedWait> before; before.size() != waits.size();) {
        before = waits;
        std::erase_if(waits, [&](const NestedWait& wait) {
            return !isFilledByHeldUp(ledger.resources.at(wait.resource), before);
        });
    }
    return waits;
}

/// A host acquires for its callers, which are not inside the runs that it is in.
bool isListedAsHost(const Ledger& ledger) {
    return std::ranges::any_of(ledger.resources,
                               [](const auto& entry) { return entry.second.process == ownProcessId(); });
}

} // namespace

Claim claimOfRun(Claim claim, const std::string& keeper) {
    claim.key = claim.owner + "#" + ownProcessId();
    claim.processes = {ownProcessId(), inFirstSpelling(keeper), keeper};
    return claim;
}

Environment variablesOfRun() {
    return {{enclosingRunsVariable, environmentVariable(enclosingRunsVariable) + "[" + ownProcessId() + "]"}};
}

void refuseWaitForItself(const Ledger& ledger, const std::string& name, const Claim& claim) {
    const auto found = ledger.resources.find(name);
    if (found == ledger.resources.end() || found->second.holders.size() < found->second.capacity ||
        isListedAsHost(ledger))
        return;
    const Resource& resource = found->second;
    if (std::ranges::find(resource.holders, claim.key, &Claim::key) != resource.holders.end())
        return;

    NestedWait own = waitOfProcess(ledger, name, ownProcessId());
    // The owner that waits for this run would not release what it has acquired by name.
    if (const auto named = std::ranges::find(resource.holders, claim.owner, &Claim::key);
        named != resource.holders.end())
        own.holdsUp.push_back(&*named);
    if (own.holdsUp.empty())
        return;

    if (isFilledByHeldUp(resource, {own})) {
        const Claim& holder = *std::ranges::find_if(
            resource.holders, [&](const Claim& other) { return isHeldUpBy(other, own); });
        const std::string start = "waiting for " + inQuotes(name) + " would be waiting for itself: ";
        if (isClaimOfRun(holder))
            throw conflict(start + "this is inside the `lease run` of " + holder.owner +
                           ", which holds it. Run the command without asking for that lease again.");
        throw conflict(start + holder.owner +
                       " holds it already. Run the command without `lease run`, or release the lease first.");
    }

    std::vector<NestedWait> waits = waitsInLine(ledger);
    waits.push_back(std::move(own));
    if (!isFilledByHeldUp(resource, deadlockedAmong(ledger, std::move(waits))))
        return;
    std::vector<std::string> owners;
    owners.reserve(resource.holders.size());
    for (const Claim& holder : resource.holders)
        owners.push_back(holder.owner);
    throw conflict(
        "waiting for " + inQuotes(name) + " would never end: it is held by " + joined(owners, ", ") +
        ", and a command there waits for a lease that is held around this one. Nest `lease run` in "
        "the same order everywhere, and take each resource once.");
}

} // namespace reprise
