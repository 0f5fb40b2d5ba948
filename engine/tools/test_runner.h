#pragma once

#include "engine/leases/turns.h"
#include "engine/run/replay.h"
#include "engine/tools/workspace.h"

namespace reprise {

/// What becomes of the app once a test has passed.
enum class AppAfterTest { GoesOn, Quits };

/// Runs whole tests. Each run is a recording of its own in the log, so the live recording is not touched.
class TestRunner {
public:
    TestRunner(EventLog& log, Workspace workspace, Driver& driver, Secrets& secrets, Replayer& replayer)
        : log_(log), workspace_(std::move(workspace)), driver_(driver), secrets_(secrets),
          replayer_(replayer) {}

    /// Throws Refusal for what would stop the test halfway, such as a missing plugin or secret.
    void requireRunnable(const Test& test) { replayer_.requireRunnable(test.header, test.entries); }
    RunResult run(const Caller& caller, events::Loaded test, ReplayPlan plan, AppAfterTest after);

private:
    EventLog& log_;
    Workspace workspace_;
    Driver& driver_;
    Secrets& secrets_;
    Replayer& replayer_;
};

/// The test with every password in it withheld, so that it can be logged.
events::Loaded withoutSecrets(events::Loaded test, Secrets& secrets);
/// Ends the app, runs the project's `after` commands, and adds their failure and all commands' output.
void finishCommands(RunResult& result, Driver& driver, const Secrets& secrets);
/// Has the plugins bring the app to its defined start.
StepResult resetPlugins(StepRunner& steps, const Cancelled& cancelled);

struct ResetOptions {
    /// A fresh app that nothing has used yet needs no restart.
    bool appIsUnused = false;
    /// What Driver::restart takes.
    AppSeed seed;
    /// Called once the app's earlier state has gone, and before its plugins act.
    std::function<void()> onCleared;
};
/// Restarts a fresh app, or resets the windows of any other. Then it starts a new run, and resets the
/// plugins.
StepResult resetApp(Driver& driver, StepRunner& steps, const ResetOptions& options,
                    const Cancelled& cancelled);

} // namespace reprise
