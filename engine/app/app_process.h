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
    /// `onExit` runs on another thread, after the last output has been read.
    AppProcess(const AppSpec& spec, std::function<void(Exit)> onExit);

    /// Starts it, or starts it again once it has ended. Its output so far is kept. Throws Unreachable.
    void start(const LaunchConfig& config, const std::string& refPrefix);
    /// Does nothing to an app that is not fresh.
    void kill() { child()->kill(); }
    int pid() const { return child()->pid(); }
    bool outputStillOpen() const { return child()->outputStillOpen(); }
    std::string outputTail() const;
    std::size_t outputBytes() const;
    std::string wholeOutput() const;
    /// So that no check is met by what an earlier test has made the app print.
    void forgetWholeOutput();
    /// What it prints from now on is in answer to a new step.
    void startStep();

private:
    void onOutput(OutputStream stream, std::string_view bytes);
    std::shared_ptr<ChildProcess> child() const;

    AppSpec::Output output_;
    bool isFresh_;
    std::function<void(Exit)> onExit_;
    mutable std::mutex mutex_;
    OutputLog kept_;
    std::shared_ptr<ChildProcess> child_;
};

} // namespace reprise
