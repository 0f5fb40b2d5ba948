#pragma once

#include "engine/os/environment.h"

#include <chrono>
#include <memory>
#include <optional>

namespace reprise {

/// A command and all that it starts, under a keeper process. The keeper ends what is left of the tree when
/// the command ends, or this object or this process goes, and only then ends itself. The command shares our
/// files, process group and terminal. Make it before any thread, and before opening any file.
class ProcessTree {
public:
    /// The command runs only after `resume`, with `variables` added to its environment. `grace` is the time
    /// between SIGTERM and SIGKILL. Throws std::system_error.
    ProcessTree(const Words& command, const Environment& variables, std::chrono::milliseconds grace);
    ~ProcessTree();
    ProcessTree(const ProcessTree&) = delete;
    ProcessTree& operator=(const ProcessTree&) = delete;

    /// Throws std::system_error if the program cannot be run.
    void resume();
    /// Passes a signal on to the command.
    void forward(int signal) const;
    /// The command's exit code as a shell gives it, once the whole tree has gone.
    std::optional<int> waitFor(std::chrono::milliseconds timeout);
    /// The process id of the keeper, from which the whole tree descends.
    const std::string& keeper() const;

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

} // namespace reprise
