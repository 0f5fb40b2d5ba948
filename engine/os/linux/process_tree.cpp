#include "engine/os/process_tree.h"

#include "engine/os/child_process.h"
#include "engine/os/linux/descendants.h"
#include "engine/os/linux/descriptor.h"
#include "engine/os/linux/process_table.h"
#include "engine/os/linux/process_title.h"
#include "engine/os/process_id.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <csignal>

namespace reprise {

struct KeeperPipes {
    /// The command waits for one byte from this.
    Pipe resumption;
    /// Carries errno if `exec` fails, and is closed by it otherwise.
    Pipe execError;
    /// Carries signals for the command. Its end tells the keeper that we have gone.
    Pipe control;
    /// Carries the keeper's process id. Its end tells us that the keeper has gone.
    Pipe report;
};

namespace {

ssize_t readThroughSignals(const Descriptor& pipe, void* bytes, std::size_t size) {
    ssize_t count = 0;
    do
        count = read(pipe.get(), bytes, size);
    while (count < 0 && errno == EINTR);
    return count;
}

int shellCodeOfStatus(int status) {
    return WIFSIGNALED(status) ? shellCodeFor(WTERMSIG(status)) : WEXITSTATUS(status);
}

[[noreturn]] void execKeptCommand(Words command, const Environment& variables, const KeeperPipes& pipes) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(pipes.report.writeEnd.get());
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    signal(SIGPIPE, SIG_DFL);
    if (char byte = 0; readThroughSignals(pipes.resumption.readEnd, &byte, 1) != 1)
        _exit(1);

    for (const auto& [name, value] : variables)
        setenv(name.c_str(), value.c_str(), 1);
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index)
        arguments[index] = command[index].data();
    execvp(arguments.front(), arguments.data());
    const int cause = errno;
    _exit(write(pipes.execError.writeEnd.get(), &cause, sizeof cause) > 0 ? 127 : 126);
}

/// Reaps orphans and passes on signals, until the command ends or nobody waits for it. Gives its exit code.
int attendCommand(int command, const Descriptor& control) {
    sigset_t childSignal;
    sigemptyset(&childSignal);
    sigaddset(&childSignal, SIGCHLD);
    const Descriptor exits(signalfd(-1, &childSignal, SFD_CLOEXEC));
    while (true) {
        int status = 0;
        for (int ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == command)
                return shellCodeOfStatus(status);
        std::array<pollfd, 2> watched{{{exits.get(), POLLIN, 0}, {control.get(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), -1);
        if (signalfd_siginfo info{}; watched[0].revents != 0)
            readThroughSignals(exits, &info, sizeof info);
        if (int signal = 0; watched[1].revents != 0) {
            if (readThroughSignals(control, &signal, sizeof signal) <= 0)
                return shellCodeFor(SIGTERM);
            kill(command, signal);
        }
    }
}

/// The keeper's life. No exception may leave it, because the stack above is a copy of our parent's.
[[noreturn]] void keepTree(const Words& command, const Environment& variables,
                           std::chrono::milliseconds grace, KeeperPipes& pipes) noexcept {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    pipes.resumption.writeEnd.reset();
    pipes.control.writeEnd.reset();
    adoptOrphans();
    const int child = fork();
    if (child == 0)
        execKeptCommand(command, variables, pipes);
    if (child < 0)
        _exit(1);
    pipes.execError.writeEnd.reset();
    pipes.resumption.readEnd.reset();
    // The command stays in the caller's process group. The keeper must survive a signal to that group.
    setsid();
    ProcessTitle("lease-keeper").apply();

    const std::string id = ownProcessId() + "\n";
    [[maybe_unused]] const ssize_t reported = write(pipes.report.writeEnd.get(), id.data(), id.size());
    const int code = attendCommand(child, pipes.control.readEnd);
    endDescendants(grace, {});
    _exit(code);
}

} // namespace

struct ProcessTree::Native {
    int reapKeeper() {
        if (exitCode)
            return *exitCode;
        int status = 0;
        while (waitpid(keeperPid, &status, 0) < 0 && errno == EINTR) {
        }
        // The tree of a keeper that was killed has fallen to us.
        if (WIFSIGNALED(status))
            endDescendants(grace, strangers);
        return exitCode.emplace(shellCodeOfStatus(status));
    }

    KeeperPipes pipes;
    std::chrono::milliseconds grace{};
    /// Children of the program that this process ran before, such as a shell's `>(tee log)`.
    std::vector<int> strangers;
    int keeperPid = 0;
    std::string keeperId;
    std::optional<int> exitCode;
};

ProcessTree::ProcessTree(const Words& command, const Environment& variables, std::chrono::milliseconds grace)
    : native_(std::make_unique<Native>()) {
    Native& native = *native_;
    KeeperPipes& pipes = native.pipes;
    native.grace = grace;
    for (const ProcessEntry& stranger : ownDescendants({}))
        native.strangers.push_back(stranger.number);
    adoptOrphans();
    // If our parent has left it ignored, the system would discard every exit code.
    signal(SIGCHLD, SIG_DFL);
    native.keeperPid = fork();
    if (native.keeperPid < 0)
        throw std::system_error(errno, std::generic_category());
    if (native.keeperPid == 0)
        keepTree(command, variables, grace, pipes);

    pipes.resumption.readEnd.reset();
    pipes.execError.writeEnd.reset();
    pipes.control.readEnd.reset();
    pipes.report.writeEnd.reset();
    char letter = 0;
    while (readThroughSignals(pipes.report.readEnd, &letter, 1) == 1 && letter != '\n')
        native.keeperId += letter;
    if (letter != '\n') {
        native.reapKeeper();
        throw std::system_error(EAGAIN, std::generic_category());
    }
}

ProcessTree::~ProcessTree() {
    native_->pipes.resumption.writeEnd.reset();
    native_->pipes.control.writeEnd.reset();
    native_->reapKeeper();
}

void ProcessTree::resume() {
    // If it has died meanwhile, the write fails and `waitFor` tells how.
    int cause = 0;
    if (write(native_->pipes.resumption.writeEnd.get(), "!", 1) == 1 &&
        readThroughSignals(native_->pipes.execError.readEnd, &cause, sizeof cause) > 0)
        throw std::system_error(cause, std::generic_category());
}

void ProcessTree::forward(int signal) const {
    [[maybe_unused]] const ssize_t sent =
        write(native_->pipes.control.writeEnd.get(), &signal, sizeof signal);
}

std::optional<int> ProcessTree::waitFor(std::chrono::milliseconds timeout) {
    pollfd report{native_->pipes.report.readEnd.get(), POLLIN, 0};
    if (poll(&report, 1, static_cast<int>(timeout.count())) <= 0)
        return std::nullopt;
    return native_->reapKeeper();
}

const std::string& ProcessTree::keeper() const {
    return native_->keeperId;
}

} // namespace reprise
