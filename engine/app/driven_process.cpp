#include "engine/app/driven_process.h"

#include <algorithm>
#include <map>

namespace reprise {

void DrivenProcess::note(const wire::WindowsShown& shown) {
    const std::lock_guard lock(mutex_);
    windows_ = shown.windows;
    if (shown.cameToFront)
        cameToFrontAt_ = wire::Clock::now();
}

Strings DrivenProcess::windows() const {
    const std::lock_guard lock(mutex_);
    return windows_;
}

wire::Clock::time_point DrivenProcess::cameToFrontAt() const {
    const std::lock_guard lock(mutex_);
    return windows_.empty() ? wire::Clock::time_point() : cameToFrontAt_;
}

Processes frontFirst(Processes processes) {
    // The times may change while they are being sorted.
    std::multimap<wire::Clock::time_point, ProcessPtr, std::greater<>> byTime;
    for (const ProcessPtr& process : processes)
        byTime.emplace(process->cameToFrontAt(), process);
    std::ranges::transform(byTime, processes.begin(), [](const auto& entry) { return entry.second; });
    return processes;
}

bool isAbsentOrExcused(const AppResponse& response) {
    return response.isExcused || response.app == AppState::Quit ||
           (response.app == AppState::AlreadyGone && response.result.exitCode == 0);
}

} // namespace reprise
