#pragma once

#include "engine/repair/proposal.h"
#include "engine/run/replay.h"

namespace reprise {

/// A test, and the app to try it on.
struct TestOnApp {
    const std::vector<Entry>& entries;
    StepRunner& steps;
    Replayer& replayer;
    /// Brings the app to its defined start.
    std::function<StepResult()> reset;
    RunOptions options;
};

/// A step of the test or of a domain step's file, and the way to run it, or another step in its place.
struct StepToPlay {
    Entry entry;
    StepAddress address;
    const RunOptions::RunInner& run;
};

/// Resets the app, has `play` run each step, also inside domain steps, and verifies the end. `play` may
/// change the step, and a failure then tells of it as changed.
RunResult playThrough(const TestOnApp& test, const std::function<StepOutcome(StepToPlay&)>& play);

/// The step with no check that lets a run go on after it has failed.
Step withoutSoftChecks(Step step);
/// For the soft checks that a step does not hold itself: those of a handler, or in a domain step's file.
StepOutcome withSoftFailuresCounted(StepOutcome outcome);
/// The step with no check that waits for longer than this.
Step withChecksLimited(Step step, std::chrono::milliseconds limit);

} // namespace reprise
