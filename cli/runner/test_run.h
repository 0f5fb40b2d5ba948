#pragma once

#include "cli/app/app_spec.h"
#include "engine/log/event_log.h"
#include "engine/run/driver.h"

namespace reprise {

struct PlannedTest {
    /// As the user named it.
    fs::path file;
    std::string name;
    events::Loaded loaded;
    AppSpec app;
    /// Where a failure's picture and outline go, less their extensions.
    fs::path evidence;
};

/// Starts a fresh app, replays the test, and ends the app. Whatever goes wrong is in the result.
json::object runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled);

} // namespace reprise
