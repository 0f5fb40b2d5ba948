#pragma once

#include "engine/run/replay.h"
#include "engine/run/trace_recorder.h"

namespace reprise {

/// A test that a client program runs step by step, as a test in Python does. It is judged as a test file is,
/// and logged as a run of its own, so it has a trace too. Thread-safe.
class ClientTest {
public:
    struct Parts {
        EventLog& log;
        Driver& driver;
        Secrets& secrets;
        StepRunner& steps;
        Replayer& replayer;
        Replayer::Clock clock = steadyClock;
    };

    /// `test` has no steps yet. Of `plan`, the options, the trace mode and the limit count. Throws Refusal.
    ClientTest(const Parts& parts, events::Started opening, const events::Loaded& test, ReplayPlan plan);

    /// Replaces the handlers or the source texts.
    void change(const TestSettings& settings);
    bool hasHandlers() const;

    /// A failed soft check passes. Handlers fire only for a caller that has the turn. Throws Refusal.
    RunResult run(const Step& step, const Cancelled& cancelled, bool hasTurn);

    /// Whether the check holds now. It is no step of the test. Throws Refusal.
    StepResult peek(Check check, const Cancelled& cancelled);
    /// Call it before the app's state is dropped. It fails for an error or a crash that no step has told of.
    StepResult findFault(const Cancelled& cancelled);

    /// Looks for what fails a test after its last step. A failure is the verdict, and has the evidence.
    RunResult verify(bool endsInDialog, const Cancelled& cancelled);
    /// The program has ended the test at the step with this number, which failed, or else for a reason of its
    /// own. Gives the verdict with the evidence.
    RunResult fail(std::optional<std::size_t> step, const std::string& message);
    /// Gives the verdict of a test that has passed so far. With `quits`, the app's exit is a part of it.
    RunResult finish(bool quits);
    /// Logs that the test was skipped or interrupted.
    void abandon();
    bool hasVerdict() const;

private:
    RunOptions optionsFor(const Cancelled& cancelled) const;
    bool isOverdue() const;
    RunResult logStep(StepOutcome outcome);
    /// Null while a step on another thread has it.
    std::unique_ptr<TraceRecorder> takeTrace();
    void flushTrace(bool appResponds);
    RunResult conclude(RunResult verdict);

    const Parts parts_;
    const ReplayPlan plan_;
    const std::int64_t start_ = parts_.clock();
    Journal journal_;

    mutable std::mutex mutex_;
    std::unique_ptr<TraceRecorder> trace_;
    std::size_t stepCount_ = 0;
    /// By their numbers. The program may go on after any of them.
    std::map<std::size_t, RunResult> failedSteps_;
    /// The notes, screenshots and soft failures of all steps.
    StepResult remarks_;
    bool hasVerdict_ = false;
};

} // namespace reprise
