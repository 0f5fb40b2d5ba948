#include "engine/repair/playback.h"

namespace reprise {

RunResult playThrough(const TestOnApp& test, const std::function<StepOutcome(StepToPlay&)>& play) {
    if (StepResult reset = test.reset(); !reset.passed)
        return reset;
    RunOptions options = test.options;
    options.inDomainStep = [&](const DomainStep& definition, std::size_t at, const Entry& entry,
                               const RunOptions::RunInner& runInner) {
        const RunOptions::RunInner run = [&](const Step& step, auto locateTimeout) {
            return withSoftFailuresCounted(runInner(withoutSoftChecks(step), locateTimeout));
        };
        StepToPlay step{entry, {definition.file, at}, run};
        return play(step);
    };
    const std::vector<Entry>& entries = test.entries;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        options.awaitsTimers = awaitsTimersAfter(entries, at);
        const RunOptions::RunInner run = [&](const Step& step, auto locateTimeout) {
            options.locateTimeout = locateTimeout;
            return withSoftFailuresCounted(test.replayer.runStep(withoutSoftChecks(step), at, options));
        };
        StepToPlay step{entries[at], {{}, at}, run};
        StepOutcome outcome = play(step);
        if (outcome.result.passed)
            continue;
        const Step shown = test.steps.mask().applied(step.entry.step);
        nameFailedCheck(outcome, shown, at);
        return failedAt(std::move(outcome.result), shown, at);
    }
    options.locateTimeout.reset();
    return withSoftFailuresCounted({test.replayer.verifyEnd(options, entries.back().leavesDialog)}).result;
}

Step withoutSoftChecks(Step step) {
    for (Check& check : step.checks)
        check.soft = false;
    return step;
}

StepOutcome withSoftFailuresCounted(StepOutcome outcome) {
    failIfSoftChecksFailed(outcome.result);
    return outcome;
}

Step withChecksLimited(Step step, std::chrono::milliseconds limit) {
    for (Check& check : step.checks)
        check.timeout = std::min(limit, check.timeout.value_or(step.timeout.value_or(limit)));
    return step;
}

} // namespace reprise
