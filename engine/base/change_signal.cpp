#include "engine/base/change_signal.h"

namespace reprise {

void ChangeSignal::notify() {
    {
        const std::lock_guard lock(mutex_);
        ++changes_;
    }
    changed_.notify_all();
}

bool ChangeSignal::waitUntil(std::chrono::milliseconds timeout, const Cancelled& cancelled,
                             const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::unique_lock lock(mutex_);
    while (true) {
        const std::uint64_t seen = changes_;
        lock.unlock();
        if (condition())
            return true;
        const auto now = std::chrono::steady_clock::now();
        if (now >= deadline || isCancelled(cancelled))
            return false;
        lock.lock();
        changed_.wait_until(lock, cancelled ? std::min(deadline, now + cancellationInterval) : deadline,
                            [&] { return changes_ != seen; });
    }
}

} // namespace reprise
