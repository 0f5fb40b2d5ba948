#pragma once

#include "engine/base/cancellation.h"
#include "engine/leases/coordinator.h"
#include "engine/log/event_log.h"

namespace reprise {

/// The ledger of shared resources, in the state folder, which any number of processes share.
class LeaseStore {
public:
    LeaseStore(fs::path folder, EventLog& log, EventLog::Clock clock);

    /// Runs `work` on the ledger as it is now, with every other process kept out, then stores the result and
    /// logs its events. Throws Refusal.
    void transact(Actor actor, const std::function<void(Coordinator&)>& work);

    /// Transacts until `isDone`, sleeping in between until the ledger changes, a lease is due to end or a
    /// process that one is tied to dies. False if the time ran out or the caller gave up.
    bool waitUntil(Actor actor, std::chrono::milliseconds most, const Cancelled& cancelled,
                   const std::function<bool(Coordinator&)>& isDone);

private:
    fs::path folder_;
    EventLog& log_;
    EventLog::Clock clock_;
};

/// For the log.
events::LeaseChanged noteOf(const LeaseEvent& event);

} // namespace reprise
