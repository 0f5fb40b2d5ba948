#pragma once

#include <future>
#include <vector>

namespace reprise {

/// Calls `work` with each number below `jobs`, all at once, and waits for them. It passes on the first
/// exception.
inline void inParallel(std::size_t jobs, const std::function<void(std::size_t)>& work) {
    std::vector<std::future<void>> running;
    running.reserve(jobs);
    for (std::size_t job = 0; job < jobs; ++job)
        running.push_back(std::async(std::launch::async, work, job));
    for (std::future<void>& each : running)
        each.get();
}

} // namespace reprise
