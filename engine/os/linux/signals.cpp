#include "engine/os/signals.h"

#include <pthread.h>

#include <csignal>

namespace reprise {

void surviveFailedWrites() {
    std::signal(SIGPIPE, SIG_IGN);
    // A child would inherit SIG_IGN, but not a handler.
    std::signal(SIGXFSZ, [](int) {});
}

InterruptWatcher::InterruptWatcher(std::function<void(int signal)> onInterrupt) {
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    // Under nohup, a hang-up is meant to change nothing.
    struct sigaction onHangUp {};
    if (sigaction(SIGHUP, nullptr, &onHangUp) == 0 && onHangUp.sa_handler != SIG_IGN)
        sigaddset(&watched, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &watched, nullptr);
    thread_ = std::thread([this, watched, onInterrupt = std::move(onInterrupt)] {
        for (int signal = 0; sigwait(&watched, &signal) == 0 && !stopping_;)
            onInterrupt(signal);
    });
}

InterruptWatcher::~InterruptWatcher() {
    stopping_ = true;
    pthread_kill(thread_.native_handle(), SIGINT);
    thread_.join();
}

} // namespace reprise
