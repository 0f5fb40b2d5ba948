#pragma once

#include "engine/tools/test_app.h"

namespace reprise {

/// Replays a test in a fresh app, as a run in `log` with a StepObserved for the app's start, each step and
/// the exit. It goes on after a failed check or an error of the app. `lingersAt` is as in ComparisonBench.
/// Throws Refusal only if the log fails.
std::vector<Event> replayObserved(const PlannedTest& test, const std::set<std::size_t>& lingersAt,
                                  EventLog& log, const Cancelled& cancelled);

} // namespace reprise
