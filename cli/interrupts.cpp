#include "cli/interrupts.h"

#include <csignal>

namespace reprise {

Interrupts::Interrupts() {
    sigset_t watched;
    sigemptyset(&watched);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // Under nohup, a hang-up is meant to change nothing.
        struct sigaction current {};
        if (sigaction(signal, nullptr, &current) == 0 && (signal != SIGHUP || current.sa_handler != SIG_IGN))
            sigaddset(&watched, signal);
    }
    pthread_sigmask(SIG_BLOCK, &watched, nullptr);
    watcher_ = std::thread([this, watched] {
        for (int signal = 0; sigwait(&watched, &signal) == 0 && !done_;) {
            signal_ = signal;
            signal_.notify_all();
        }
    });
}

Interrupts::~Interrupts() {
    done_ = true;
    pthread_kill(watcher_.native_handle(), SIGINT);
    watcher_.join();
}

} // namespace reprise
