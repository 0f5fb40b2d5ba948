#pragma once

#include "engine/base/cancellation.h"

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace reprise {

/// Wakes the threads that wait for some shared state to change. Thread-safe.
class ChangeSignal {
public:
    void notify();
    /// Tests `condition` now and after every change, with no lock held. Gives false if the time ran out or
    /// `cancelled`, which may be empty, became true first.
    bool waitUntil(std::chrono::milliseconds timeout, const Cancelled& cancelled,
                   const std::function<bool()>& condition);

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t changes_ = 0;
};

} // namespace reprise
