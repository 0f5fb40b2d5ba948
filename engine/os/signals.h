#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace reprise {

/// Has a closed pipe, or a file that may not grow, make the write fail and not end the process.
void surviveFailedWrites();

/// Reports each Ctrl-C, SIGTERM and SIGHUP on a thread of its own, and keeps it from ending the process.
/// Make it before any other thread, because threads inherit the signal mask that this sets.
class InterruptWatcher {
public:
    explicit InterruptWatcher(std::function<void(int signal)> onInterrupt);
    ~InterruptWatcher();
    InterruptWatcher(const InterruptWatcher&) = delete;
    InterruptWatcher& operator=(const InterruptWatcher&) = delete;

private:
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace reprise
