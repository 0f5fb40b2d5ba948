#pragma once

#include "engine/os/child_process.h"
#include "formats/base/pattern.h"

#include <condition_variable>
#include <mutex>

namespace reprise {

/// A child that prints a line once it is ready, such as one that names its port.
class ServerProcess {
public:
    /// The callbacks in `options` are not used. Throws std::system_error.
    ServerProcess(ProcessOptions options, Pattern readyLine);

    /// What the pattern found in the output. Nothing if the child ends, or the time is up, first.
    std::optional<std::string> awaitReady(std::chrono::milliseconds timeout);
    /// What it printed until it was ready.
    std::string output() const;
    ChildProcess& child() { return child_; }

private:
    ProcessOptions withCallbacks(ProcessOptions options);

    Pattern readyLine_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::string output_;
    std::optional<std::string> found_;
    bool exited_ = false;
    ChildProcess child_;
};

} // namespace reprise
