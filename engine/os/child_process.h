#pragma once

#include "engine/os/environment.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace reprise {

/// The exit code by which a shell tells that this signal ended a process.
constexpr int shellCodeFor(int signal) {
    return 128 + signal;
}

/// How a process ended.
struct Exit {
    int code = 0;
    /// 0 unless a signal ended it.
    int signal = 0;

    /// Of a process that was given no chance to say how it ended.
    static Exit killed();

    int shellCode() const { return signal != 0 ? shellCodeFor(signal) : code; }
    /// "SIGSEGV".
    std::string signalName() const;
    /// "crashed with SIGSEGV (Segmentation fault)", "exited with code 3".
    std::string describe() const;
};

enum class OutputStream { Standard, Error };

struct ProcessOptions {
    enum class Input {
        Empty,
        Inherited,
        /// Silent, and at its end once `terminate` is called or this process has gone.
        HeldOpen
    };
    enum class Lifetime {
        /// It is left running. What would have gone to `onOutput` is then discarded.
        Independent,
        /// It is killed when its ChildProcess or this process goes.
        Owned,
        /// The same, and its descendants go with its ChildProcess. It gets no signals from the terminal.
        OwnedWithDescendants
    };

    /// The program's name, and its arguments.
    Words command;
    /// If empty, the program's name is looked up on PATH.
    fs::path program;
    Environment environment = currentEnvironment();
    fs::path workingFolder;
    Input input = Input::Empty;
    Lifetime lifetime = Lifetime::Owned;
    /// With OwnedWithDescendants: they go even if this process is killed. That takes one more process.
    bool guardsDescendants = false;
    /// It has a pid at once, and runs its program only after `resume`. Start it before opening any file.
    bool suspended = false;
    /// Runs on other threads, one call at a time. Without it, the child shares all our open files.
    std::function<void(OutputStream, std::string_view)> onOutput;
    /// Runs on another thread, after the last output has been passed on.
    std::function<void(Exit)> onExit;
};

/// How Reprise starts a process. Only `lease run` uses ProcessTree instead.
class ChildProcess {
public:
    /// Throws std::system_error.
    explicit ChildProcess(ProcessOptions options);
    /// No callback runs once this has returned.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Has a suspended child run its program. Throws std::system_error if that cannot be run.
    void resume();
    /// Passes on a signal that this process has received.
    void forward(int signal) const;
    /// Asks it to end in good order, and the descendants in its process group too if they are owned.
    void terminate();
    /// Ends an owned child and waits until it has gone. It does nothing to an independent one.
    void kill();

    /// Nothing if it is still running after `timeout`.
    std::optional<Exit> waitFor(std::chrono::milliseconds timeout) const;
    Exit wait() const;

    int pid() const;
    /// Whether anything still holds its output open, as a child of a wrapper script would.
    bool outputStillOpen() const;

private:
    class Native;
    std::unique_ptr<Native> native_;
};

} // namespace reprise
