#include "engine/app/starting_children.h"

#include <thread>

namespace reprise {
namespace {

struct StartPatience {
    /// A process that has slept this long is not starting.
    std::chrono::milliseconds asleep;
    std::chrono::milliseconds inAll;
};

/// It may be a compiler as well as a Python that has yet to import Qt.
constexpr StartPatience forAnyProgram{std::chrono::milliseconds(100), std::chrono::seconds(3)};
constexpr StartPatience forQtProgram{std::chrono::milliseconds(500), std::chrono::seconds(10)};

} // namespace

bool StartingChildren::areOnTheirWay(const Sight& sight, Clock::duration waited) {
    const std::lock_guard lock(mutex_);
    bool found = sight.hasWaitingProbe && waited < forQtProgram.inAll;
    const auto consider = [&](const std::string& id, bool isBusy, const StartPatience& patience) {
        if (givenUp_.contains(id))
            return;
        Clock::duration& busyAt = busyAt_.try_emplace(id, waited).first->second;
        busyAt = isBusy ? waited : std::min(busyAt, waited);
        if (waited < patience.inAll && waited < busyAt + patience.asleep)
            found = true;
        else
            givenUp_.insert(id);
    };
    for (const std::string& id : sight.connected)
        consider(id, true, forQtProgram);
    for (const StartedProcess& process : sight.others)
        consider(process.id, process.isBusy, process.hasQtGui ? forQtProgram : forAnyProgram);
    if (!found)
        busyAt_.clear();
    return found;
}

void StartingChildren::await(const std::function<Sight()>& look, const Cancelled& cancelled) {
    const auto start = Clock::now();
    while (areOnTheirWay(look(), Clock::now() - start) && !isCancelled(cancelled))
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

} // namespace reprise
