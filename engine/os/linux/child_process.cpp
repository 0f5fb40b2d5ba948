#include "engine/os/child_process.h"

#include "engine/os/linux/family.h"
#include "engine/os/linux/output_drain.h"
#include "engine/os/linux/output_reader.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <future>

namespace reprise {
namespace {

using Lifetime = ProcessOptions::Lifetime;

/// The strings as `exec` takes them.
class ExecList {
public:
    explicit ExecList(Words words) : words_(std::move(words)) {
        for (auto& word : words_)
            pointers_.push_back(word.data());
        pointers_.push_back(nullptr);
    }
    char* const* get() const { return pointers_.data(); }

private:
    Words words_;
    std::vector<char*> pointers_;
};

Words assignmentsOf(const Environment& environment) {
    Words assignments;
    for (const auto& [name, value] : environment)
        assignments.push_back(std::string(name).append("=").append(value));
    return assignments;
}

/// All that the child needs, made before the fork because it may not allocate afterwards.
struct ChildSetup {
    const ProcessOptions& options;
    ExecList arguments{options.command};
    ExecList environment{assignmentsOf(options.environment)};
    Pipe input;
    Pipe output;
    Pipe errors;
    /// A suspended child waits for one byte from this.
    Pipe resumption;
    /// Carries errno if `exec` fails, and is closed by it otherwise.
    Pipe execError;
};

/// Runs between fork and exec. posix_spawn would not do: it can neither suspend a child nor tie its life to
/// the parent's.
[[noreturn]] void execChild(const ChildSetup& setup) {
    const ProcessOptions& options = setup.options;
    if (options.lifetime == Lifetime::OwnedWithDescendants)
        setpgid(0, 0);
    if (options.lifetime != Lifetime::Independent)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    signal(SIGPIPE, SIG_DFL);

    close(setup.resumption.writeEnd.get());
    if (char byte = 0; options.suspended && read(setup.resumption.readEnd.get(), &byte, 1) != 1)
        _exit(1);

    if (options.input == ProcessOptions::Input::Empty)
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    else if (options.input == ProcessOptions::Input::HeldOpen)
        dup2(setup.input.readEnd.get(), STDIN_FILENO);
    if (options.onOutput) {
        dup2(setup.output.writeEnd.get(), STDOUT_FILENO);
        dup2(setup.errors.writeEnd.get(), STDERR_FILENO);
        // Kernels before 5.11 lack close_range.
        if (close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) != 0)
            for (int file = 3; file < 4096; ++file)
                fcntl(file, F_SETFD, FD_CLOEXEC);
    }

    if (options.workingFolder.empty() || chdir(options.workingFolder.c_str()) == 0) {
        if (options.program.empty())
            execvpe(setup.arguments.get()[0], setup.arguments.get(), setup.environment.get());
        else
            execve(options.program.c_str(), setup.arguments.get(), setup.environment.get());
    }
    const int cause = errno;
    _exit(write(setup.execError.writeEnd.get(), &cause, sizeof cause) > 0 ? 127 : 126);
}

/// Leaves the child unreaped, so that its pid and its group remain ours to signal.
Exit awaitExit(int pid) {
    siginfo_t info{};
    while (waitid(P_PID, pid, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    if (info.si_code != CLD_EXITED)
        return {.signal = info.si_status};
    // A wrapper script reports its child's crash as a shell does.
    for (const int fatal : {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV})
        if (info.si_status == shellCodeFor(fatal))
            return {.signal = fatal};
    return {.code = info.si_status};
}

} // namespace

Exit Exit::killed() {
    return {.signal = SIGKILL};
}

std::string Exit::signalName() const {
    const char* name = sigabbrev_np(signal);
    return "SIG" + (name ? std::string(name) : std::to_string(signal));
}

std::string Exit::describe() const {
    return signal != 0 ? "crashed with " + signalName() + " (" + strsignal(signal) + ")"
                       : "exited with code " + std::to_string(code);
}

class ChildProcess::Native {
public:
    /// Shared with the waiting thread, which outlives the ChildProcess of an independent child.
    struct ExitHandler {
        std::mutex mutex;
        std::function<void(Exit)> run;
    };

    Native(const Native&) = delete;
    Native& operator=(const Native&) = delete;
    Native() = default;

    ~Native() {
        if (!waiter.joinable())
            return;
        {
            const std::lock_guard lock(exitHandler->mutex);
            exitHandler->run = nullptr;
        }
        kill();
        guard.reset();
        if (lifetime == Lifetime::Independent && !hasExited()) {
            waiter.detach();
            return;
        }
        waiter.join();
        waitpid(pid, nullptr, 0);
    }

    /// PR_SET_PDEATHSIG fires when the thread that forked ends, so one thread both forks and waits.
    void forkAndWait(const ChildSetup& setup) {
        std::promise<int> forked;
        std::future<int> forkedPid = forked.get_future();
        std::promise<Exit> exited;
        exit = exited.get_future();
        std::thread thread([&setup, handler = exitHandler, forked = std::move(forked),
                            exited = std::move(exited)]() mutable {
            const int child = fork();
            if (child == 0)
                execChild(setup);
            forked.set_value(child < 0 ? -errno : child);
            if (child < 0)
                return;
            const Exit result = awaitExit(child);
            const std::lock_guard lock(handler->mutex);
            if (handler->run)
                handler->run(result);
            exited.set_value(result);
        });
        pid = forkedPid.get();
        if (pid < 0) {
            thread.join();
            throw std::system_error(-pid, std::generic_category());
        }
        waiter = std::move(thread);
    }

    void awaitExec() const {
        int cause = 0;
        ssize_t count = 0;
        do
            count = read(execError.get(), &cause, sizeof cause);
        while (count < 0 && errno == EINTR);
        if (count <= 0)
            return;
        exit.wait();
        throw std::system_error(cause, std::generic_category());
    }

    bool hasExited() const { return exit.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

    void kill() {
        if (lifetime == Lifetime::Independent || killed.exchange(true))
            return;
        if (lifetime == Lifetime::OwnedWithDescendants)
            ::kill(-pid, SIGKILL);
        ::kill(pid, SIGKILL);
        exit.wait();
        if (lifetime == Lifetime::OwnedWithDescendants)
            family.killMembers();
    }

    int pid = 0;
    Lifetime lifetime = Lifetime::Independent;
    Family family;
    std::optional<FamilyGuard> guard;
    Descriptor input;
    Descriptor resumption;
    Descriptor execError;
    /// Declared before the reader, so that it takes over only after that has gone.
    std::optional<OutputDrain> drain;
    std::optional<OutputReader> output;
    std::shared_ptr<ExitHandler> exitHandler = std::make_shared<ExitHandler>();
    std::shared_future<Exit> exit;
    std::atomic<bool> killed = false;
    std::thread waiter;
};

ChildProcess::ChildProcess(ProcessOptions options) : native_(std::make_unique<Native>()) {
    Native& native = *native_;
    native.lifetime = options.lifetime;
    if (options.lifetime == Lifetime::OwnedWithDescendants)
        native.family.mark(options.environment);
    native.exitHandler->run = [&native, onExit = std::move(options.onExit)](Exit exit) {
        if (native.output)
            native.output->drain();
        if (onExit)
            onExit(exit);
    };
    {
        // The child's ends of the pipes are closed at the end of this block.
        ChildSetup setup{options};
        if (options.onOutput && options.lifetime == Lifetime::Independent)
            native.drain.emplace(setup.output, setup.errors);
        if (options.onOutput)
            native.output.emplace(setup.output, setup.errors, options.onOutput);
        native.forkAndWait(setup);
        native.input.reset(setup.input.writeEnd.release());
        native.resumption.reset(setup.resumption.writeEnd.release());
        native.execError.reset(setup.execError.readEnd.release());
    }
    if (!options.suspended)
        native.awaitExec();
    if (options.lifetime == Lifetime::OwnedWithDescendants && options.guardsDescendants)
        native.guard.emplace(native.family, native.pid);
}

ChildProcess::~ChildProcess() = default;

void ChildProcess::resume() {
    // If it has died meanwhile, the write fails and `wait` tells how.
    if (write(native_->resumption.get(), "!", 1) == 1)
        native_->awaitExec();
}

void ChildProcess::forward(int signal) const {
    if (!native_->hasExited())
        ::kill(native_->pid, signal);
}

void ChildProcess::terminate() {
    if (native_->lifetime == Lifetime::OwnedWithDescendants)
        ::kill(-native_->pid, SIGTERM);
    else
        forward(SIGTERM);
    native_->input.reset();
}

void ChildProcess::kill() {
    native_->kill();
}

std::optional<Exit> ChildProcess::waitFor(std::chrono::milliseconds timeout) const {
    if (native_->exit.wait_for(timeout) != std::future_status::ready)
        return std::nullopt;
    return native_->exit.get();
}

Exit ChildProcess::wait() const {
    return native_->exit.get();
}

int ChildProcess::pid() const {
    return native_->pid;
}

bool ChildProcess::outputStillOpen() const {
    const auto& output = native_->output;
    return output && output->isOpen();
}

} // namespace reprise
