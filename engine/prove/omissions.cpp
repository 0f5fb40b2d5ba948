#include "engine/prove/omissions.h"

#include "engine/repair/playback.h"

namespace reprise {
namespace {

/// Most of these replays are meant to fail, and a whole timeout for each would leave time for few.
Step withShortTimeouts(Step step, std::chrono::milliseconds usually) {
    const std::chrono::milliseconds limit = std::chrono::milliseconds(700) + 3 * usually;
    step = withChecksLimited(withoutSoftChecks(std::move(step)), limit);
    if (!step.optional)
        step.timeout = std::min(limit, step.timeout.value_or(limit));
    return step;
}

std::vector<Entry> withoutActionAt(std::vector<Entry> entries, std::size_t at) {
    const bool endsInDialog = entries.back().leavesDialog;
    Step& step = entries[at].step;
    step = {.checks = step.checks, .timeout = step.timeout};
    if (step.checks.empty())
        entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(at));
    if (!entries.empty())
        entries.back().leavesDialog = endsInDialog;
    return entries;
}

OmissionOutcome outcomeOfOmission(const RunResult& result) {
    if (result.passed)
        return OmissionOutcome::Unnoticed;
    if (!result.step || result.reason == Reason::Cancelled)
        return OmissionOutcome::Untried;
    return result.check.empty() ? OmissionOutcome::StepFails : OmissionOutcome::CheckFails;
}

} // namespace

std::map<std::size_t, OmissionOutcome>
leaveOutEachStep(const std::vector<Entry>& entries, const std::vector<std::chrono::milliseconds>& durations,
                 std::chrono::milliseconds budget, const ProofBench& bench) {
    std::vector<Entry> impatient = entries;
    for (std::size_t at = 0; at < impatient.size(); ++at)
        impatient[at].step = withShortTimeouts(impatient[at].step, durations.at(at));

    std::map<std::size_t, OmissionOutcome> outcomes;
    const std::int64_t start = bench.clock();
    // The last steps are the likeliest to go unnoticed, so they come first.
    for (std::size_t at = entries.size(); at-- > 0;) {
        if (onlyWatches(entries[at].step) || entries[at].step.optional)
            continue;
        outcomes[at] = OmissionOutcome::Untried;
        if (bench.since(start) >= budget || isCancelled(bench.cancelled))
            continue;
        bench.onProgress("Replaying it without step " + std::to_string(at + 1));
        const std::vector<Entry> rest = withoutActionAt(impatient, at);
        outcomes[at] = rest.empty() ? OmissionOutcome::Unnoticed : outcomeOfOmission(bench.run({rest}));
    }
    return outcomes;
}

} // namespace reprise
