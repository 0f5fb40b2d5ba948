#pragma once

#include "cli/app/app_driver.h"
#include "engine/session.h"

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
    /// Throws Unreachable, or Refusal if the test cannot run on it.
    TestApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled);

    /// Gives a result. The first call finds the app new as it is.
    json::object reset(const Cancelled& cancelled);

    AppDriver driver;
    Session session;
    bool used = false;
};

/// Starts a fresh app, replays the test, and ends the app. Whatever goes wrong is in the result.
json::object runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled);
/// The same on the app of a running host, under a lease.
json::object runOnHost(const PlannedTest& test, int port, const Cancelled& cancelled);

/// The members of a result that name a file of evidence, each with that file's ending.
const std::vector<std::pair<const char*, const char*>>& evidenceKinds();

} // namespace reprise
