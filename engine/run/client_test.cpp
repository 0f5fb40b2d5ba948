#include "engine/run/client_test.h"

#include "engine/base/scope_guard.h"
#include "engine/run/trace.h"
#include "formats/reports/evidence.h"

namespace reprise {

ClientTest::ClientTest(const Parts& parts, events::Started opening, const events::Loaded& test,
                       ReplayPlan plan)
    : parts_(parts), plan_(std::move(plan)), journal_(parts.log, std::move(opening)) {
    parts_.replayer.requireRunnable(test.test.header, {});
    journal_.append(Actor::Runner, test);
    if (plan_.trace != TraceMode::Off)
        trace_ = std::make_unique<TraceRecorder>(parts_.driver, parts_.secrets);
}

void ClientTest::change(const TestSettings& settings) {
    journal_.append(Actor::Runner, events::SettingsChanged{settings});
}

bool ClientTest::hasHandlers() const {
    return !optionsFor({}).handlers.empty();
}

bool ClientTest::hasVerdict() const {
    const std::lock_guard lock(mutex_);
    return hasVerdict_;
}

bool ClientTest::isOverdue() const {
    // The steps that clean up after a failed test are not held to its limit.
    return plan_.limit.count() > 0 && parts_.clock() - start_ > plan_.limit.count() && !hasVerdict();
}

RunOptions ClientTest::optionsFor(const Cancelled& cancelled) const {
    RunOptions options = journal_.read([this](const Recording& recording) {
        return optionsForTest(plan_.options, recording.origin.header, {});
    });
    options.cancelled = [this, cancelled] { return isOverdue() || isCancelled(cancelled); };
    return options;
}

std::unique_ptr<TraceRecorder> ClientTest::takeTrace() {
    const std::lock_guard lock(mutex_);
    return std::move(trace_);
}

RunResult ClientTest::run(const Step& step, const Cancelled& cancelled, bool hasTurn) {
    std::unique_ptr<TraceRecorder> trace = takeTrace();
    const ScopeGuard returnsTrace([&] {
        const std::lock_guard lock(mutex_);
        if (trace)
            trace_ = std::move(trace);
    });
    RunOptions options = optionsFor(cancelled);
    options.trace = trace.get();
    if (!hasTurn)
        options.handlers.clear();
    if (step.acts())
        journal_.requireWritable();

    StepOutcome outcome = isOverdue() ? StepOutcome{failedResult(callerGaveUp()), withoutUnseenText(step)}
                                      : parts_.steps.run(step, options);
    if (outcome.result.reason == Reason::Cancelled && isOverdue())
        failAsOverdue(outcome.result, plan_.limit);
    const std::optional<Target> failedTarget = outcome.failedTarget;
    RunResult result = logStep(std::move(outcome));
    if (trace) {
        const std::size_t at = result.step.value_or(1) - 1;
        trace->endStep(at);
        if (failedTarget && mayAskAppAfter(result))
            trace->addFailure(at, *failedTarget);
    }
    return result;
}

/// A step is logged after it has run, because only that tells whether its text was a password.
RunResult ClientTest::logStep(StepOutcome outcome) {
    const Entry entry{.step = parts_.secrets.mask().applied(outcome.step), .author = Actor::Runner};
    const std::lock_guard lock(mutex_);
    const std::size_t at = stepCount_++;
    nameFailedChecks(outcome, entry.step, at);
    events::Replayed replayed{at, outcome.result};
    failIfSoftChecksFailed(replayed.result);
    for (const Change& change : {Change(events::Inserted{at, entry}), Change(replayed)})
        if (const auto fault = journal_.note(Actor::Runner, change))
            failAsUnlogged(outcome.result, *fault, outcome.delivered);

    addRemarks(remarks_, outcome.result);
    RunResult result = failedAt(std::move(outcome.result), entry.step, at);
    if (!result.passed)
        failedSteps_[at + 1] = result;
    return result;
}

StepResult ClientTest::peek(Check check, const Cancelled& cancelled) {
    RunOptions options = optionsFor(cancelled);
    options.handlers.clear();
    options.leavesErrors = [] { return true; };
    check.timeout = std::chrono::milliseconds(0);
    return parts_.steps.run(expectStep(std::move(check)), options).result;
}

StepResult ClientTest::findFault(const Cancelled& cancelled) {
    {
        const std::lock_guard lock(mutex_);
        const auto last = failedSteps_.find(stepCount_);
        if (last != failedSteps_.end() && !evidence::appRespondsAfter(last->second))
            return {};
    }
    RunOptions options = optionsFor(cancelled);
    options.handlers.clear();
    return parts_.replayer.verifyEnd(options, true);
}

RunResult ClientTest::verify(bool endsInDialog, const Cancelled& cancelled) {
    RunOptions options = optionsFor(cancelled);
    options.cancelled = cancelled;
    RunResult result = parts_.replayer.verifyEnd(options, endsInDialog);
    {
        const std::lock_guard lock(mutex_);
        addRemarks(remarks_, result);
        result.softFailures = remarks_.softFailures;
    }
    failIfSoftChecksFailed(result);
    if (result.passed && isOverdue())
        failAsOverdue(result, plan_.limit);
    return result.passed ? result : conclude(std::move(result));
}

RunResult ClientTest::fail(std::optional<std::size_t> step, const std::string& message) {
    RunResult verdict = failedResult(Reason::Failed, parts_.secrets.mask().text(message));
    {
        const std::lock_guard lock(mutex_);
        if (const auto failed = failedSteps_.find(step.value_or(0)); failed != failedSteps_.end())
            verdict = failed->second;
    }
    return conclude(std::move(verdict));
}

RunResult ClientTest::finish(bool quits) {
    RunResult verdict;
    if (plan_.wantsTraceOf(verdict))
        flushTrace(true);
    if (quits) {
        AppEnd end = parts_.replayer.quitApp(optionsFor({}));
        addFailure(end.result, parts_.secrets.mask().applied(parts_.driver.finishCommands()));
        verdict.failOnExit(end.result);
        verdict.exitJudged = !end.wasForced;
    }
    return conclude(std::move(verdict));
}

void ClientTest::abandon() {
    takeTrace();
    journal_.append(Actor::Runner, events::TestEnded{failedResult(Reason::Cancelled,
                                                                  "the test was skipped or interrupted")});
}

void ClientTest::flushTrace(bool appResponds) {
    if (const auto trace = takeTrace())
        trace->flush(journal_, Actor::Runner, appResponds);
}

RunResult ClientTest::conclude(RunResult verdict) {
    {
        const std::lock_guard lock(mutex_);
        hasVerdict_ = true;
        verdict.steps = stepCount_ - failedSteps_.size();
        verdict.screenshots = remarks_.screenshots;
        verdict.softFailures = remarks_.softFailures;
    }
    const bool appRuns = parts_.driver.appInfo().running;
    if (!verdict.passed)
        parts_.replayer.addEvidence(verdict, appRuns ? plan_.options.evidence : fs::path());
    verdict.ms = static_cast<double>(parts_.clock() - start_);
    verdict.recording = journal_.read([](const Recording& recording) { return recording.id; });
    verdict.commandOutput = parts_.secrets.mask().applied(parts_.driver.commandOutput());
    try {
        if (plan_.wantsTraceOf(verdict))
            flushTrace(appRuns && mayAskAppAfter(verdict));
        journal_.append(Actor::Runner, events::TestEnded{verdict});
        if (plan_.wantsTraceOf(verdict))
            addTrace(verdict, journal_, parts_.secrets.mask(), plan_.options.evidence);
    } catch (const Refusal& refusal) {
        failAsUnlogged(verdict, refusal, false);
    }
    return verdict;
}

} // namespace reprise
