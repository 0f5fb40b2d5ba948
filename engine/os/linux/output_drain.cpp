#include "engine/os/linux/output_drain.h"

#include "engine/os/linux/process_title.h"

#include <poll.h>
#include <sys/wait.h>

#include <csignal>

namespace reprise {
namespace {

/// Runs in a fork of a process with threads, so it may not allocate.
[[noreturn]] void drainOutput(int standard, int error, int lifeline) {
    // It must not keep the host's port, locks, output or folder in use.
    closeFilesExcept(std::array{standard, error, lifeline});
    [[maybe_unused]] const int moved = chdir("/");
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);

    // With no events asked for, poll still tells when a pipe has lost its last writer.
    std::array<pollfd, 3> watched{{{standard, 0, 0}, {error, 0, 0}, {lifeline, 0, 0}}};
    auto& [first, second, host] = watched;
    std::array<char, 65536> bytes;
    while (first.fd >= 0 || second.fd >= 0) {
        if (poll(watched.data(), watched.size(), -1) < 0)
            continue;
        if (host.revents != 0) {
            host.fd = -1;
            first.events = second.events = POLLIN;
        }
        for (pollfd* output : {&first, &second})
            if (output->revents == POLLIN) {
                [[maybe_unused]] const ssize_t discarded = read(output->fd, bytes.data(), bytes.size());
            } else if (output->revents != 0) {
                output->fd = -1;
            }
    }
    _exit(0);
}

} // namespace

OutputDrain::OutputDrain(const Pipe& standard, const Pipe& error) {
    Pipe lifeline;
    const ProcessTitle title("output-drain");
    const int starter = fork();
    if (starter < 0)
        throw std::system_error(errno, std::generic_category());
    if (starter == 0) {
        // Out of our session, it gets no signals from the terminal. As a grandchild, it is not ours to reap.
        setsid();
        title.apply();
        const int drain = fork();
        if (drain == 0)
            drainOutput(standard.readEnd.get(), error.readEnd.get(), lifeline.readEnd.get());
        _exit(drain < 0 ? errno : 0);
    }
    int status = 0;
    while (waitpid(starter, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) != 0)
        throw std::system_error(WEXITSTATUS(status), std::generic_category());
    lifeline_.reset(lifeline.writeEnd.release());
}

} // namespace reprise
