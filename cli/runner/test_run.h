#pragma once

#include "engine/tools/test_app.h"

namespace reprise {

/// Starts a fresh app, replays the test, and ends the app. Whatever goes wrong is in the result. With `kept`,
/// an app that still runs after a failure is put there as it is, and the project's `after` commands wait for
/// its end.
RunResult runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled,
                        std::unique_ptr<TestApp>* kept = nullptr);
/// The same on the app of a running host, under a lease.
RunResult runOnHost(const PlannedTest& test, int port, const Cancelled& cancelled);

} // namespace reprise
