#pragma once

#include "engine/explore/explored_app.h"
#include "engine/explore/sightings.h"

namespace reprise {

struct Reproduction {
    FindingTest test;
    /// As that test has shown it, or else as a walk has.
    SeenFault fault;
    /// Of the test's last run.
    RunResult run;
    /// Why it is not confirmed. Empty if it is.
    std::string doubt;
    /// Its test is long, and the time for shrinking it is up.
    bool mayShrinkFurther = false;
};

/// How long one fault is shrunk for at most.
constexpr std::chrono::seconds longestShrinking{60};

/// Replays the ways to a fault, cuts them down, and runs the shortest as a test.
Reproduction reproduce(const MergedFault& merged, const std::string& name, const ExploreBench& bench);

} // namespace reprise
