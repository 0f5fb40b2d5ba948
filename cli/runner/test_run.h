#pragma once

#include "engine/app/app_driver.h"
#include "engine/tools/test_runner.h"

namespace reprise {

struct PlannedTest {
    /// As the user named it.
    fs::path file;
    std::string name;
    events::Loaded loaded;
    AppSpec app;
    /// Where its domain steps and pictures are.
    fs::path testsFolder;
    ReplayPlan plan;
};

/// A test's own app, started and at its defined start. It ends with this object.
struct TestApp {
    /// Throws as `start` does.
    TestApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled);
    /// For a caller that wants the output of the project's commands even if `start` fails.
    TestApp(const PlannedTest& test, EventLog& log);

    /// Throws Unreachable, or Refusal if a command fails or the test cannot run on the app.
    void start(const PlannedTest& test, const Cancelled& cancelled);
    /// The first call does not restart the app, which is still new.
    StepResult reset(const Cancelled& cancelled);

    Workspace workspace;
    AppDriver driver;
    Secrets secrets;
    StepRunner steps;
    Replayer replayer;
    TestRunner runner;
    bool used = false;
};

/// Starts a fresh app, replays the test, and ends the app. Whatever goes wrong is in the result.
RunResult runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled);
/// The same on the app of a running host, under a lease.
RunResult runOnHost(const PlannedTest& test, int port, const Cancelled& cancelled);

} // namespace reprise
