#pragma once

#include "engine/base/cancellation.h"
#include "engine/os/child_process.h"
#include "engine/os/signals.h"

#include <atomic>
#include <csignal>

namespace reprise {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a flag, so that a command can end in good order. Make it before
/// any thread.
class Interrupts {
public:
    /// The signal, or 0.
    int received() const { return signal_; }
    /// For a command that the signal has cut short.
    int exitCode() const { return shellCodeFor(received()); }
    void wait() const { signal_.wait(0); }
    Cancelled asCancellation() const {
        return [this] { return received() != 0; };
    }

private:
    std::atomic<int> signal_ = 0;
    InterruptWatcher watcher_{[this](int signal) {
        signal_ = signal;
        signal_.notify_all();
    }};
};

} // namespace reprise
