#pragma once

#include "cli/app/app_spec.h"

#include <functional>
#include <mutex>
#include <thread>

namespace reprise {

struct Exit {
    int code = 0;
    /// 0 unless a signal ended it.
    int signal = 0;

    int shellCode() const { return signal != 0 ? 128 + signal : code; }
    /// "SIGSEGV".
    std::string signalName() const;
    /// "crashed with SIGSEGV (Segmentation fault)", "exited with code 3".
    std::string describe() const;
};

/// A child process and the end of its output. One that is `owned` dies, with all its descendants, when this
/// object or this process does; any other is left running.
class Process {
public:
    /// `onExit` runs on another thread, after the last output has been read. Throws Unreachable.
    Process(const Launchpad& pad, AppSpec::Output output, bool owned, std::function<void(Exit)> onExit);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Does nothing to one that is not owned.
    void kill();
    int pid() const;
    std::string outputTail() const;
    std::size_t outputBytes() const;
    /// Whether anything still holds its output open, as a child of a wrapper script would.
    bool hasHeirs() const;

private:
    struct State;
    std::shared_ptr<State> state_;
    std::thread waiter_;
    std::thread pump_;
};

/// As `exec` takes them.
std::vector<char*> pointersTo(Words& words);

/// The processes whose environment has this `NAME=VALUE`.
std::vector<int> processesMarked(const std::string& entry);

} // namespace reprise
