#include "engine/run/replay.h"

#include "engine/run/evidence_files.h"
#include "engine/run/expected_updates.h"
#include "engine/run/successor.h"
#include "engine/run/trace_recorder.h"
#include "engine/run/verdicts.h"
#include "formats/files/test_file.h"
#include "formats/reports/evidence.h"

namespace reprise {
namespace {

template <class Reading>
std::optional<Reading> readingOf(const AppResponse& response) {
    const auto* reading = response.readingAs<Reading>();
    return reading ? std::optional(*reading) : std::nullopt;
}

void addWarnings(Strings& warnings, const std::string& place, const StepResult& result) {
    constexpr std::size_t most = 50;
    for (const std::string& warning : result.warnings)
        if (warnings.size() < most)
            warnings.push_back(std::string(place).append(": ").append(warning));
}

void addRemarksAt(StepResult& run, const std::string& place, StepResult result) {
    for (std::string& note : result.notes)
        note.insert(0, place + ": ");
    addRemarks(run, result);
}

} // namespace

bool awaitsTimersAfter(std::span<const Entry> entries, std::size_t at) {
    return at + 1 == entries.size() || !includesRule(entries[at + 1].step.waive, StrictRule::EarlierTimers);
}

bool mayAskAppAfter(const StepResult& result) {
    return evidence::appRespondsAfter(result) && result.reason != Reason::Cancelled;
}

void failAsOverdue(StepResult& result, std::chrono::milliseconds limit) {
    result.fail(Reason::Timeout, "the test took longer than its " + std::to_string(limit.count()) +
                                     " ms. Give it a longer timeout");
}

void nameFailedChecks(StepOutcome& outcome, const Step& masked, std::size_t at) {
    nameFailedCheck(outcome, masked, at);
    for (SoftFailure& failure : outcome.result.softFailures)
        failure.check = std::to_string(at + 1) + (failure.check.empty() ? "" : "." + failure.check);
}

RunResult failedAt(StepResult result, const Step& step, std::size_t at) {
    RunResult failure(std::move(result));
    failure.step = at + 1;
    failure.sentence = describeStep(step);
    return failure;
}

void Replayer::requireRunnable(const TestHeader& header, const std::vector<Entry>& entries) {
    for (const auto& plugin : pluginsNeededBy(header, entries)) {
        try {
            steps_.vocabulary().readyPlugin(plugin);
        } catch (const Refusal& refusal) {
            throw unsupported(std::string("the test requires a plugin, and ") + refusal.what());
        }
    }
    for (const auto& entry : entries)
        steps_.requireRunnable(entry.step);
    for (const Handler& handler : header.handlers)
        for (const Step& step : handler.steps)
            steps_.requireRunnable(step);
}

StepOutcome Replayer::runStep(const Step& step, std::size_t at, const RunOptions& options) {
    StepOutcome outcome = failureIfRefused([&] { return steps_.run(step, options); });
    if (outcome.failedCheck || !outcome.result.softFailures.empty())
        nameFailedChecks(outcome, secrets_.mask().applied(step), at);
    return outcome;
}

StepResult Replayer::withErrors(StepResult result, const RunOptions& options) {
    if (!options.leavesErrors())
        judgeErrors(result, driver_.takeErrors(options.allow), options.strictness.strict);
    return secrets_.mask().applied(std::move(result));
}

StepResult Replayer::verifyEnd(const RunOptions& options, bool endsInDialog) {
    const wire::Request request{wire::VerifyEnd{options.strictness.strict, endsInDialog},
                                options.strictness.strict ? options.defaultTimeout : defaultTimeout};
    StepOutcome end{steps_.runDueHandlers(options)};
    while (end.result.passed) {
        const StepResult result = driver_.request(request, options.cancelled).result;
        // The last step may have been one that quits the app.
        end.continueWith({result.exitCode == 0 ? StepResult() : result});
        // A handler's dialog may have come between the two requests.
        const StepResult handled = end.result.passed ? StepResult() : steps_.runDueHandlers(options);
        if (handled.notes.empty())
            break;
        end.continueWith({handled});
    }
    return withErrors(std::move(end.result), options);
}

AppEnd Replayer::quitApp(const RunOptions& options) {
    AppEnd end = driver_.quit();
    end.result = withErrors(judgeEnd(end, options.strictness.strict), options);
    if (!end.result.passed)
        end.result.output = driver_.outputTail();
    secrets_.mask().apply(end.result);
    return end;
}

RunResult Replayer::replay(Journal& journal, Actor actor, const ReplayPlan& plan) {
    const std::int64_t start = clock_();
    const auto isOverdue = [&] { return plan.limit.count() > 0 && clock_() - start > plan.limit.count(); };
    const auto entries = journal.read([](const Recording& recording) { return recording.entries; });

    TraceRecorder trace(driver_, secrets_);
    RunOptions options = plan.options;
    options.trace = plan.trace == TraceMode::Off ? nullptr : &trace;
    const fs::path file = journal.read([](const Recording& recording) { return recording.origin.file; });
    // One case's table would be stored for all.
    const bool cannotUpdate = file.empty() || !options.caseValues.empty();
    StepResult remarks;
    if (options.updateExpected && cannotUpdate)
        remarks.notes.emplace_back("nothing is updated in a test that has cases or no file");
    options.updateExpected = options.updateExpected && !cannotUpdate;
    options.cancelled = [&] { return isOverdue() || isCancelled(plan.options.cancelled); };

    const auto playStep = [&](std::size_t at) {
        options.awaitsTimers = awaitsTimersAfter(entries, at);
        StepOutcome outcome = failureIfRefused([&] {
            if (isOverdue())
                throw callerGaveUp();
            // The result of the step before has only just been written, unless the caller may have paused.
            const bool hasJustWritten = at > plan.first && !plan.beforeStep && !plan.afterStep;
            if (entries[at].step.acts() && !hasJustWritten)
                journal.requireWritable();
            return runStep(entries[at].step, at, options);
        });
        if (outcome.result.reason == Reason::Cancelled && isOverdue())
            failAsOverdue(outcome.result, plan.limit);
        if (!outcome.result.passed)
            outcome.result.successor = likelySuccessor(entries[at], outcome, steps_);
        try {
            if (!outcome.updatedChecks.empty())
                storeUpdatedChecks(file, at, entries[at].step, outcome.step, outcome.updatedChecks);
        } catch (const Refusal& refusal) {
            outcome.result.fail(refusal.reason(), refusal.what());
        }
        if (options.trace)
            trace.endStep(at);
        if (options.trace && outcome.failedTarget && mayAskAppAfter(outcome.result))
            trace.addFailure(at, *outcome.failedTarget);
        events::Replayed replayed{at, outcome.result};
        failIfSoftChecksFailed(replayed.result);
        if (const auto fault = journal.note(actor, std::move(replayed)))
            failAsUnlogged(outcome.result, *fault, outcome.delivered);
        return std::move(outcome.result);
    };

    RunResult run = withErrors({}, options);
    Strings warnings;
    addWarnings(warnings, "before the first step", run);
    if (!run.passed)
        run.message += ", before the first step";
    Strings storedPictures;
    std::optional<std::size_t> firstSoftFailure;
    std::size_t at = plan.first;
    for (; run.passed && at < std::min(plan.end, entries.size()); ++at) {
        if (!isOverdue() &&
            (isCancelled(plan.options.cancelled) || (plan.beforeStep && !plan.beforeStep(at)))) {
            run.fail(Reason::Cancelled, "stopped before step " + std::to_string(at + 1));
            break;
        }
        if (plan.onProgress)
            plan.onProgress("Step " + std::to_string(at + 1) + " of " + std::to_string(entries.size()) +
                            ": " +
                            describeStep(secrets_.mask().applied(withoutUnseenText(entries[at].step))));
        StepResult result = playStep(at);
        addWarnings(warnings, "step " + std::to_string(at + 1), result);
        addRemarksAt(remarks, "step " + std::to_string(at + 1), result);
        if (!firstSoftFailure && !result.softFailures.empty())
            firstSoftFailure = at;
        storedPictures.insert(storedPictures.end(), result.stored.begin(), result.stored.end());
        if (!result.passed) {
            run = failedAt(std::move(result), secrets_.mask().applied(entries[at].step), at);
            break;
        }
        if (plan.afterStep)
            plan.afterStep(at);
    }
    if ((plan.asTest || plan.verifiesEnd) && run.passed) {
        StepResult end = verifyEnd(options, entries.back().leavesDialog);
        addWarnings(warnings, "at the end", end);
        for (SoftFailure& failure : end.softFailures)
            failure.check = "at the end";
        addRemarksAt(remarks, "at the end", end);
        if (end.reason == Reason::Cancelled && isOverdue())
            failAsOverdue(end, plan.limit);
        if (!end.passed)
            run = failedAt(std::move(end), secrets_.mask().applied(entries.back().step), entries.size() - 1);
    }
    run.warnings = std::move(warnings);
    run.notes = std::move(remarks.notes);
    run.screenshots = std::move(remarks.screenshots);
    run.softFailures = std::move(remarks.softFailures);
    if (run.passed && !run.softFailures.empty()) {
        const std::size_t first = firstSoftFailure.value_or(entries.size() - 1);
        failIfSoftChecksFailed(run);
        run = failedAt(run, secrets_.mask().applied(entries[first].step), first);
    }
    if (run.step || run.reason == Reason::AppError)
        addEvidence(run, options.evidence);

    run.steps = at - plan.first;
    run.ms = static_cast<double>(clock_() - start);
    run.stored = std::move(storedPictures);
    try {
        if (plan.wantsTraceOf(run))
            trace.flush(journal, actor, mayAskAppAfter(run));
    } catch (const Refusal& refusal) {
        run.noTrace = refusal.what();
    }
    // The steps have run, so the caller gets their result and not a refusal.
    const auto fault =
        journal.note(actor, plan.asTest ? Change(events::TestEnded{run}) : Change(events::ReplayEnded{run}));
    if (fault && run.passed)
        run.fail(fault->reason(), std::string("every step ran, but ") + fault->what());
    return run;
}

void Replayer::addEvidence(RunResult& failure, const fs::path& stem) {
    failure.output = secrets_.mask().text(driver_.outputTail());
    if (!mayAskAppAfter(failure) || stem.empty())
        return;
    const EvidenceSource app{
        [this] { return readingOf<wire::Picture>(steps_.request({wire::Screenshot()})); },
        [this](const wire::Snapshot& snapshot) {
            return readingOf<wire::Outline>(steps_.request({snapshot}));
        }};
    if (const auto fault = saveEvidence(failure, stem.string(), app))
        failure.details.push_back(*fault);
}

} // namespace reprise
