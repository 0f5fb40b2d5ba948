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
    /// Starts the app, runs the test, and runs the project's commands. It does not judge how the app quits.
    /// Whatever goes wrong is in the result.
    RunResult runFromStart(const PlannedTest& test, const Cancelled& cancelled,
                           const AppListener& listener = {});

    Workspace workspace;
    AppDriver driver;
    Secrets secrets;
    StepRunner steps;
    Replayer replayer;
    TestRunner runner;
    bool used = false;
};

/// What a command line says about how to start a test's app.
struct AppChoices {
    /// In place of the test's own.
    Words command;
    Words plugins;
    std::optional<ScreenKind> screen;
    bool headed = false;
    bool children = false;
    /// Other tests run at the same time.
    bool hasCompany = false;
    std::chrono::seconds startTimeout = defaultStartTimeout;
};

/// The fresh app of a test whose paths start at `folder`, in the project that is in the current folder. Its
/// command is empty if nothing names one. Throws Refusal.
AppSpec appOfTest(const TestHeader& header, const fs::path& folder, const ProjectConfig& project,
                  const AppChoices& choices);
/// As `reprise test` would run it, but in the app that this host was given, and unseen. A caller can load any
/// test, and must not get to name a command or a plugin that way.
PlannedTest plannedForHost(events::Loaded loaded, const Workspace& workspace, const AppSeed& seed);
/// Calls `work` with the position of each test, `jobs` at once, and keeps `exclusive` tests apart. It passes
/// on the first exception.
void forEachTest(const std::vector<PlannedTest>& tests, std::size_t jobs, const Cancelled& cancelled,
                 const std::function<void(std::size_t)>& work);
/// With the project's timeouts, `allow` and handlers, and the test's own.
ReplayPlan planOfTest(const Test& test, const ProjectConfig& project);

} // namespace reprise
