#include "engine/run/replay.h"

#include "engine/run/evidence_files.h"
#include "engine/run/successor.h"
#include "engine/run/trace_recorder.h"
#include "engine/run/verdicts.h"
#include "formats/files/test_file.h"
#include "formats/reports/evidence.h"

namespace reprise {
namespace {

/// A caller who has given up does not wait for pictures.
bool mayAskAppAfter(const StepResult& result) {
    return evidence::appRespondsAfter(result) && result.reason != Reason::Cancelled;
}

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

void failAsOverdue(StepResult& result, std::chrono::milliseconds limit) {
    result.fail(Reason::Timeout, "the test took longer than its " + std::to_string(limit.count()) +
                                     " ms. Give it a longer timeout");
}

} // namespace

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
}

StepOutcome Replayer::runStep(const Step& step, std::size_t at, const RunOptions& options) {
    StepOutcome outcome = failureIfRefused([&] { return steps_.run(step, options); });
    if (outcome.failedCheck)
        nameFailedCheck(outcome, secrets_.mask().applied(step), at);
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
    const StepResult result = driver_.request(request, options.cancelled).result;
    // The last step may have been one that quits the app.
    return withErrors(result.exitCode == 0 ? StepResult() : result, options);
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
    options.cancelled = [&] { return isOverdue() || isCancelled(plan.options.cancelled); };

    const auto playStep = [&](std::size_t at) {
        options.awaitsTimers =
            at + 1 == entries.size() || !includesRule(entries[at + 1].step.waive, StrictRule::EarlierTimers);
        StepOutcome outcome = failureIfRefused([&] {
            if (isOverdue())
                throw callerGaveUp();
            if (entries[at].step.acts())
                journal.requireWritable();
            return runStep(entries[at].step, at, options);
        });
        if (outcome.result.reason == Reason::Cancelled && isOverdue())
            failAsOverdue(outcome.result, plan.limit);
        if (!outcome.result.passed)
            outcome.result.successor = likelySuccessor(entries[at], outcome, steps_);
        if (options.trace)
            trace.endStep(at);
        if (const auto fault = journal.note(actor, events::Replayed{at, outcome.result}))
            failAsUnlogged(outcome.result, *fault, outcome.delivered);
        return std::move(outcome.result);
    };

    RunResult run = withErrors({}, options);
    Strings warnings;
    addWarnings(warnings, "before the first step", run);
    if (!run.passed)
        run.message += ", before the first step";
    Strings storedPictures;
    std::size_t at = plan.first;
    for (; run.passed && at < std::min(plan.end, entries.size()); ++at) {
        if (!isOverdue() &&
            (isCancelled(plan.options.cancelled) || (plan.beforeStep && !plan.beforeStep(at)))) {
            run.fail(Reason::Cancelled, "stopped before step " + std::to_string(at + 1));
            break;
        }
        StepResult result = playStep(at);
        addWarnings(warnings, "step " + std::to_string(at + 1), result);
        storedPictures.insert(storedPictures.end(), result.stored.begin(), result.stored.end());
        if (!result.passed) {
            run = failedAt(std::move(result), secrets_.mask().applied(entries[at].step), at);
            break;
        }
    }
    if ((plan.asTest || plan.verifiesEnd) && run.passed) {
        StepResult end = verifyEnd(options, entries.back().leavesDialog);
        addWarnings(warnings, "at the end", end);
        if (end.reason == Reason::Cancelled && isOverdue())
            failAsOverdue(end, plan.limit);
        if (!end.passed)
            run = failedAt(std::move(end), secrets_.mask().applied(entries.back().step), entries.size() - 1);
    }
    run.warnings = std::move(warnings);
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
