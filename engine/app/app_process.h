#pragma once

#include "engine/app/launch_config.h"
#include "engine/app/output_log.h"
#include "engine/os/child_process.h"

#include <mutex>

namespace reprise {

/// The app's process, and the end of its output. A fresh app dies, with all its descendants, when this object
/// or this process does. Any other is left running.
class AppProcess {
public:
    /// `onExit` runs on another thread, after the last output has been read. Throws Unreachable.
    AppProcess(const AppSpec& spec, const LaunchConfig& config, std::function<void(Exit)> onExit);

    /// Does nothing to an app that is not fresh.
    void kill() { child_->kill(); }
    int pid() const { return child_->pid(); }
    bool outputStillOpen() const { return child_->outputStillOpen(); }
    std::string outputTail() const;
    std::size_t outputBytes() const;
    std::string wholeOutput() const;
    /// What it prints from now on is in answer to a new step.
    void startStep();

private:
    void onOutput(OutputStream stream, std::string_view bytes);

    AppSpec::Output output_;
    mutable std::mutex mutex_;
    OutputLog kept_;
    std::unique_ptr<ChildProcess> child_;
};

} // namespace reprise
