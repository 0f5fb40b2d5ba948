#pragma once

#include "engine/leases/claim_status.h"
#include "engine/leases/lease_store.h"
#include "formats/model/ordered_map.h"
#include "formats/model/owner_name.h"

namespace reprise {

constexpr std::int64_t usualLeaseMs = std::int64_t{30} * 60'000;
constexpr std::int64_t longestLeaseMs = std::int64_t{4} * 3'600'000;
constexpr std::size_t mostHolders = 1000;

/// The shared resources of this machine: what agents may do with them, and what only the person may.
/// It needs no app. Every method throws Refusal.
class Resources {
public:
    Resources(const fs::path& stateFolder, EventLog& log, EventLog::Clock clock);
    explicit Resources(EventLog& log);

    /// Waits up to `wait`, and keeps the place in line if that is not enough.
    ClaimStatus acquire(const std::string& name, Claim claim, std::chrono::milliseconds wait,
                        const Cancelled& cancelled);
    /// Goes on waiting for a claim that is in line, without putting it back if it has been taken out.
    ClaimStatus await(const std::string& name, const Claim& claim, std::chrono::milliseconds wait,
                      const Cancelled& cancelled);
    ClaimStatus extend(const std::string& name, const Claim& claim);
    ClaimStatus release(const std::string& name, const Claim& claim);
    ClaimStatus leave(const std::string& name, const Claim& claim);
    ResourceStatus status(const std::string& name, const std::string& owner);

    /// Every resource, with its holders and its line.
    std::vector<ResourceInfo> list();
    /// What each owner holds and awaits.
    OrderedMap<OwnerClaims> owners();
    /// Calls `show` with the list now and whenever it changes.
    void watch(const std::function<void(const std::vector<ResourceInfo>&)>& show, const Cancelled& cancelled);

    void declare(const std::string& name, std::size_t holders, const std::string& about);
    void undeclare(const std::string& name);
    /// With no owner, every holder or waiter.
    void end(const std::string& name, const std::string& owner);
    void drop(const std::string& name, const std::string& owner);
    /// Lists this process's app for as long as the process runs.
    void announceApp(const std::string& name, const std::string& about);

private:
    LeaseStore store_;
};

/// A sentence for an MCP client that names the declared resources, if there are any.
std::string declaredResourcesNote();

} // namespace reprise
