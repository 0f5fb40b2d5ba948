#include "engine/run/step_runner.h"
#include "engine/run/verdicts.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

/// Lets the app finish what the steps so far have started. A message box fails the step, because quitting
/// would close it unread. An app that has gone is judged by how it went, so that passes here.
StepResult readinessToQuit(Driver& driver, const RunOptions& options, std::chrono::milliseconds timeout) {
    const AppResponse settled =
        driver.request({wire::VerifyEnd{.strict = options.strictness.strict, .endsInDialog = true}, timeout},
                       options.cancelled);
    if (settled.app != AppState::Running)
        return {};
    if (!settled.result.passed)
        return settled.result;
    const auto dialog = driver.request({wire::Flush(), timeout}, options.cancelled).result.pending;
    if (!dialog || !dialog->kind)
        return {};
    StepResult result = failedResult(Reason::NotActionable,
                                     "a message box is open: " + inQuotes(clipped(dialog->message, 300)) +
                                         ". Answer it before the restart");
    result.pending = dialog;
    return result;
}

} // namespace

StepOutcome StepRunner::runRestart(const Step& written, const RunOptions& options) {
    if (!driver_.isFresh())
        throw unsupported("only a fresh app can be restarted, and this one has your own home and settings. "
                          "Start it with `reprise launch --fresh` or `reprise record`.");
    const auto start = std::chrono::steady_clock::now();
    StepOutcome outcome{readinessToQuit(driver_, options, written.timeout.value_or(options.defaultTimeout)),
                        written};
    if (outcome.result.passed) {
        const AppEnd end = driver_.quit();
        outcome.result = judgeEnd(end, options.strictness.strict);
        if (!outcome.result.passed)
            outcome.result.output = driver_.outputTail();
        else if (end.wasForced)
            outcome.result.warnings.emplace_back(
                "the app did not quit when its windows were closed, so Reprise ended its event loop");
        // It starts even after a bad exit, so that whoever is recording can go on.
        StepResult started = driver_.relaunch(options.cancelled);
        if (outcome.result.passed && !started.passed)
            outcome.result = std::move(started);
        outcome.delivered = true;
        outcome.recordable = true;
    }
    if (outcome.result.passed)
        outcome.result.pending = driver_.request({wire::Flush()}, options.cancelled).result.pending;
    outcome.result.ms = millisecondsSince(start);
    return outcome;
}

} // namespace reprise
