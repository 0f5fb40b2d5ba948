#pragma once

#include "engine/base/clock.h"
#include "engine/base/progress.h"
#include "engine/log/journal.h"
#include "engine/run/step_runner.h"

namespace reprise {

struct ReplayPlan {
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;
    /// It is logged as a test's run, and its end is verified.
    bool asTest = false;
    /// The end of a mere replay is verified too.
    bool verifiesEnd = false;
    TraceMode trace = TraceMode::Off;
    /// For all steps together; 0 is none.
    std::chrono::milliseconds limit{0};
    RunOptions options;
    /// Called before each step, and may wait. False stops the replay.
    std::function<bool(std::size_t)> beforeStep;
    /// Called after each step that has passed.
    std::function<void(std::size_t)> afterStep;
    OnProgress onProgress;

    bool wantsTraceOf(const StepResult& result) const {
        return trace == TraceMode::On || (trace == TraceMode::OnFailure && !result.passed);
    }
};

/// A step does not wait for the timers that it starts if the next step waives `earlier-timers`.
bool awaitsTimersAfter(std::span<const Entry> entries, std::size_t at);

/// Replays recordings, appending each step's result to the recording's events.
class Replayer {
public:
    /// Milliseconds since any fixed time.
    using Clock = std::function<std::int64_t()>;

    Replayer(Driver& driver, Secrets& secrets, StepRunner& steps, Clock clock = steadyClock)
        : driver_(driver), secrets_(secrets), steps_(steps), clock_(std::move(clock)) {}

    RunResult replay(Journal& journal, Actor actor, const ReplayPlan& plan);
    /// Throws Refusal for what would stop these steps halfway, such as a missing plugin or secret.
    void requireRunnable(const TestHeader& header, const std::vector<Entry>& entries);
    /// Runs the step at this position. A refusal is a failure.
    StepOutcome runStep(const Step& step, std::size_t at, const RunOptions& options);
    /// Fails if the app has crashed or raised an error, or shows a dialog that the test does not expect.
    StepResult verifyEnd(const RunOptions& options, bool endsInDialog = false);
    /// Has a fresh app quit, and judges how it does.
    AppEnd quitApp(const RunOptions& options);
    /// For a run that starts in the app as it is. What the app has raised before is not that run's fault.
    void dropErrors() { driver_.dropErrors(false); }
    /// Adds the app's output and, unless `stem` is empty, a picture and an outline.
    void addEvidence(RunResult& failure, const fs::path& stem);

private:
    StepResult withErrors(StepResult result, const RunOptions& options);

    Driver& driver_;
    Secrets& secrets_;
    StepRunner& steps_;
    Clock clock_;
};

/// False for an app that cannot answer, and for a caller who has given up and does not wait for pictures.
bool mayAskAppAfter(const StepResult& result);
void failAsOverdue(StepResult& result, std::chrono::milliseconds limit);
/// Numbers the checks that have failed, soft or not, in the step at this position.
void nameFailedChecks(StepOutcome& outcome, const Step& masked, std::size_t at);
/// The failure of the step at this position, as the result of a whole run.
RunResult failedAt(StepResult result, const Step& step, std::size_t at);

} // namespace reprise
