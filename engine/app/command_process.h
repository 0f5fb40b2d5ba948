#pragma once

#include "engine/app/output_log.h"
#include "engine/os/child_process.h"
#include "formats/files/project_commands.h"

#include <mutex>

namespace reprise {

/// One of a project's commands as it runs, and what it has printed. It ends, with all its descendants, when
/// this object or this process does. Thread-safe.
class CommandProcess {
public:
    /// It runs in `folder`, with these values filled in. Throws Unreachable.
    CommandProcess(const ProjectCommand& command, const fs::path& folder, const Variables& values);

    /// Nothing if it is still running after `timeout`.
    std::optional<Exit> waitFor(std::chrono::milliseconds timeout) const { return child_->waitFor(timeout); }
    /// Whether it, or anything that it has started, can still print.
    bool outputStillOpen() const { return child_->outputStillOpen(); }
    /// Asks it and its descendants to end, and after a moment kills them.
    void end();

    /// Its end, without the secrets that are in the environment.
    std::string outputTail() const;
    /// The whole lines that it has printed since the last call.
    Strings takeLines();

private:
    mutable std::mutex mutex_;
    OutputLog kept_;
    std::size_t takenBytes_ = 0;
    std::unique_ptr<ChildProcess> child_;
};

/// The line with a variable of the shell in place of each `${name}` that has a value, so that the shell takes
/// no value for code. The variables are added to `environment`.
std::string withShellVariables(std::string_view line, const Variables& values, Environment& environment);

} // namespace reprise
