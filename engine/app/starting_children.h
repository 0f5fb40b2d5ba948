#pragma once

#include "engine/base/cancellation.h"
#include "engine/os/started_processes.h"

#include <map>
#include <mutex>
#include <set>

namespace reprise {

/// Waits for the children that a step has started, so that the next keys or a check of absence do not come
/// before their windows. Nothing tells whether a new process will show one, so it is waited for while it is
/// busy. Each is waited for only once. Thread-safe.
class StartingChildren {
public:
    using Clock = std::chrono::steady_clock;

    struct Sight {
        bool hasWaitingProbe = false;
        /// The ids of the processes whose probe has connected, and whose event loop has yet to run.
        std::vector<std::string> connected;
        /// Those with no probe.
        std::vector<StartedProcess> others;
    };

    void await(const std::function<Sight()>& look, const Cancelled& cancelled);
    /// One look of that wait, which has lasted this long.
    bool areOnTheirWay(const Sight& sight, Clock::duration waited);

private:
    std::mutex mutex_;
    /// How long the wait had lasted when each was last seen busy.
    std::map<std::string, Clock::duration> busyAt_;
    std::set<std::string> givenUp_;
};

} // namespace reprise
