#include "cli/app/held_command.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reprise {

HeldCommand::HeldCommand(Words command) {
    std::array<int, 2> gate{};
    if (pipe2(gate.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot start the command");
    pid_ = fork();
    if (pid_ < 0)
        throw std::system_error(errno, std::generic_category(), "cannot start the command");
    if (pid_ > 0) {
        close(gate[0]);
        gate_ = gate[1];
        return;
    }
    close(gate[1]);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    if (char go = 0; read(gate[0], &go, 1) != 1)
        _exit(1);
    execvp(command.front().c_str(), pointersTo(command).data());
    std::fprintf(stderr, "reprise: cannot run %s: %s.\n", command.front().c_str(), std::strerror(errno));
    _exit(127);
}

HeldCommand::~HeldCommand() {
    close(gate_);
    if (reaped_)
        return;
    signal(SIGKILL);
    waitpid(pid_, nullptr, 0);
}

void HeldCommand::letGo() {
    // If it has died meanwhile, `wait` tells.
    [[maybe_unused]] const ssize_t written = write(gate_, "!", 1);
}

void HeldCommand::signal(int number) const {
    if (!reaped_)
        kill(pid_, number);
}

std::optional<int> HeldCommand::wait(std::chrono::milliseconds most) {
    pollfd watched{static_cast<int>(syscall(SYS_pidfd_open, pid_, 0)), POLLIN, 0};
    poll(&watched, 1, static_cast<int>(most.count()));
    close(watched.fd);
    int status = 0;
    reaped_ = waitpid(pid_, &status, WNOHANG) == pid_;
    return reaped_ ? std::optional(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status))
                   : std::nullopt;
}

} // namespace reprise
