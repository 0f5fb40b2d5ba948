#pragma once

#include "engine/base/cancellation.h"
#include "engine/base/progress.h"
#include "engine/compare/observed_run.h"

namespace reprise {

enum class Build { Old, New };

/// What the comparison of one test needs from outside.
struct ComparisonBench {
    /// Replays the test in a fresh app, and gives the events of that run. After each step in `lingersAt` the
    /// app gets time for what is late, and its picture is taken.
    std::function<std::vector<Event>(Build, const std::set<std::size_t>& lingersAt)> run;
    Cancelled cancelled;
    OnProgress onProgress;
};

struct ComparisonRules {
    TextNames names;
    bool comparesTime = true;
};

/// Runs the two builds in turns, until each suspected difference is confirmed or cleared. `test` comes with
/// its name and the number of its steps.
ComparedTest compareTest(ComparedTest test, const ComparisonRules& rules, const ComparisonBench& bench);

} // namespace reprise
