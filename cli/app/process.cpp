#include "cli/app/process.h"

#include "engine/http/client.h"
#include "engine/system/process_id.h"
#include "formats/text.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <future>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reprise {
namespace {

constexpr std::size_t tailBytes = 4000;

std::array<int, 2> makePipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Unreachable(std::string("cannot start the app: ") + std::strerror(errno));
    return ends;
}

struct Child {
    const char* program;
    char* const* arguments;
    char* const* environment;
    const char* folder;
    bool owned;
    bool keepsInput;
    int output;
    int errors;
    int report;
};

/// Runs between fork and exec, so it makes only system calls.
[[noreturn]] void become(const Child& child) {
    if (child.owned) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    signal(SIGPIPE, SIG_DFL);
    if (!child.keepsInput)
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(child.output, STDOUT_FILENO);
    dup2(child.errors, STDERR_FILENO);
    if (close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) != 0)
        for (int file = 3; file < 4096; ++file)
            fcntl(file, F_SETFD, FD_CLOEXEC);
    if (chdir(child.folder) == 0)
        execve(child.program, child.arguments, child.environment);
    const int cause = errno;
    _exit(write(child.report, &cause, sizeof cause) > 0 ? 127 : 126);
}

Exit exitFrom(const siginfo_t& info) {
    if (info.si_code != CLD_EXITED)
        return {0, info.si_status};
    // A wrapper script reports its child's crash as a shell does.
    for (const int fatal : {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV})
        if (info.si_status == 128 + fatal)
            return {0, fatal};
    return {info.si_status, 0};
}

} // namespace

std::vector<char*> pointersTo(Words& words) {
    std::vector<char*> pointers;
    for (auto& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::string Exit::signalName() const {
    const char* name = sigabbrev_np(signal);
    return "SIG" + (name ? std::string(name) : std::to_string(signal));
}

std::string Exit::describe() const {
    return signal != 0 ? "crashed with " + signalName() + " (" + strsignal(signal) + ")"
                       : "exited with code " + std::to_string(code);
}

/// Shared with the thread that waits for the child, which outlives a Process that leaves its child running.
struct Process::State {
    int pid = 0;
    bool owned = false;
    std::string marker;
    std::array<int, 2> sources{};
    std::array<int, 2> sinks{};
    int stop = eventfd(0, EFD_CLOEXEC);
    std::array<std::atomic<bool>, 2> open{true, true};
    std::mutex reading;
    std::mutex tailMutex;
    std::string tail;
    std::atomic<std::size_t> written = 0;
    std::mutex exitMutex;
    std::function<void(Exit)> onExit;

    ~State() {
        for (const int file : {sources[0], sources[1], stop})
            close(file);
    }

    /// Bounded, because a descendant may write without end.
    void drain() {
        const std::lock_guard lock(reading);
        std::array<char, 65536> bytes;
        for (const std::size_t stream : {0, 1}) {
            for (int round = 0; round < 16; ++round) {
                const ssize_t count = read(sources[stream], bytes.data(), bytes.size());
                if (count == 0)
                    open[stream] = false;
                if (count <= 0)
                    break;
                keep({bytes.data(), static_cast<std::size_t>(count)}, sinks[stream]);
            }
        }
    }

    void keep(std::string_view bytes, int sink) {
        {
            const std::lock_guard lock(tailMutex);
            tail += bytes;
            written += bytes.size();
            tail.erase(0, tail.size() - std::min(tail.size(), tailBytes));
        }
        for (ssize_t count = 0; sink >= 0 && !bytes.empty() && count >= 0;
             bytes.remove_prefix(std::max<ssize_t>(count, 0)))
            count = write(sink, bytes.data(), bytes.size());
    }

    void pump() {
        while (open[0] || open[1]) {
            std::array<pollfd, 3> watched{{{open[0] ? sources[0] : -1, POLLIN, 0},
                                           {open[1] ? sources[1] : -1, POLLIN, 0},
                                           {stop, POLLIN, 0}}};
            poll(watched.data(), watched.size(), -1);
            drain();
            if (watched[2].revents != 0)
                return;
        }
    }

    void wait() {
        // It is not reaped yet, so that its pid and group stay ours to signal.
        siginfo_t info{};
        while (waitid(P_PID, pid, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
        }
        drain();
        const std::lock_guard lock(exitMutex);
        if (onExit)
            onExit(exitFrom(info));
    }
};

Process::Process(const Launchpad& pad, AppSpec::Output output, bool owned, std::function<void(Exit)> onExit)
    : state_(std::make_shared<State>()) {
    Words command = pad.command;
    Words environment;
    for (const auto& [name, value] : pad.environment)
        environment.push_back(std::string(name).append("=").append(value));
    const auto arguments = pointersTo(command);
    const auto variables = pointersTo(environment);
    const auto out = makePipe();
    const auto errors = makePipe();
    const auto report = makePipe();
    const bool passes = output == AppSpec::Output::PassThrough;
    const int errorSink = output == AppSpec::Output::Kept ? -1 : STDERR_FILENO;
    state_->owned = owned;
    state_->marker = owned ? std::string(runMarker) + "=" + pad.environment.at(runMarker) : "";
    state_->sources = {out[0], errors[0]};
    state_->sinks = {passes ? STDOUT_FILENO : errorSink, errorSink};
    state_->onExit = std::move(onExit);
    for (const int source : state_->sources)
        fcntl(source, F_SETFL, O_NONBLOCK);
    const Child child{pad.program.c_str(), arguments.data(), variables.data(), pad.runDir.c_str(), owned,
                      passes && !owned,    out[1],           errors[1],        report[1]};

    // The child is told of its parent's death when the forking thread ends, so that thread must last.
    std::promise<int> forked;
    auto forkError = forked.get_future();
    waiter_ = std::thread([state = state_, child, forked = std::move(forked)]() mutable {
        const int pid = fork();
        if (pid == 0)
            become(child);
        state->pid = pid;
        forked.set_value(pid < 0 ? errno : 0);
        if (pid > 0)
            state->wait();
    });
    int cause = forkError.get();
    for (const int end : {out[1], errors[1], report[1]})
        close(end);
    const bool failed = cause != 0 || read(report[0], &cause, sizeof cause) > 0;
    close(report[0]);
    if (failed) {
        waiter_.join();
        if (state_->pid > 0)
            waitpid(state_->pid, nullptr, 0);
        throw Unreachable("cannot start " + pad.program.string() + ": " + std::strerror(cause) + ".");
    }
    pump_ = std::thread([this] { state_->pump(); });
}

Process::~Process() {
    {
        const std::lock_guard lock(state_->exitMutex);
        state_->onExit = nullptr;
    }
    kill();
    if (state_->owned)
        waitpid(state_->pid, nullptr, 0);
    else
        waiter_.detach();
    eventfd_write(state_->stop, 1);
    pump_.join();
}

void Process::kill() {
    if (!state_->owned || !waiter_.joinable())
        return;
    ::kill(-state_->pid, SIGKILL);
    ::kill(state_->pid, SIGKILL);
    waiter_.join();
    // What has left the group still carries the mark. A dying process soon has no environment.
    for (int round = 0; round < 200; ++round) {
        const auto left = processesMarked(state_->marker);
        if (left.empty())
            return;
        for (const int pid : left)
            ::kill(pid, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

int Process::pid() const {
    return state_->pid;
}

std::string Process::outputTail() const {
    const std::lock_guard lock(state_->tailMutex);
    return validUtf8(state_->tail);
}

std::size_t Process::outputBytes() const {
    return state_->written;
}

bool Process::hasHeirs() const {
    return state_->open[0] || state_->open[1];
}

std::vector<int> processesMarked(const std::string& entry) {
    std::vector<int> found;
    std::error_code error;
    for (const auto& folder : fs::directory_iterator("/proc", error)) {
        const int pid = std::atoi(folder.path().filename().c_str());
        if (pid <= 0)
            continue;
        std::ifstream environment(folder.path() / "environ");
        for (std::string variable; std::getline(environment, variable, '\0');)
            if (variable == entry)
                found.push_back(pid);
    }
    return found;
}

} // namespace reprise
