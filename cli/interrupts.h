#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace reprise {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a flag, so that a command can end in good order. Make it before
/// any thread, because threads inherit the mask that this sets.
class Interrupts {
public:
    Interrupts();
    ~Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;

    /// The signal, or 0.
    int received() const { return signal_; }
    void wait() const { signal_.wait(0); }
    std::function<bool()> asCancellation() const {
        return [this] { return received() != 0; };
    }

private:
    std::atomic<int> signal_ = 0;
    std::atomic<bool> done_ = false;
    std::thread watcher_;
};

} // namespace reprise
