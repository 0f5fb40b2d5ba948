// The part of StepRunner that runs a test's handlers. The probe tells when one is due.
#include "engine/run/step_runner.h"

namespace reprise {

std::map<std::size_t, Target> StepRunner::activeHandlers(const RunOptions& options) const {
    std::map<std::size_t, Target> active;
    if (options.handlers.empty())
        return active;
    Variables variables = values_.all();
    variables.insert(options.caseValues.begin(), options.caseValues.end());
    for (std::size_t position = 0; position < options.handlers.size(); ++position) {
        const Target& when = options.handlers[position].when;
        if (std::ranges::all_of(placeholdersOf(when),
                                [&](const std::string& name) { return variables.contains(name); }))
            active[position] = expanded(when, variables);
    }
    return active;
}

StepResult StepRunner::fireHandler(std::size_t position, const Target& when, const RunOptions& options) {
    const Handler& handler = options.handlers.at(position);
    const std::string name = "handler " + std::to_string(position + 1) + ", for " + describeTarget(when);
    const int most = handler.times.value_or(Handler::defaultTimes);
    if (countInRun(name) > most)
        return failedResult(Reason::NotActionable,
                            name + ", has fired " + counted(most, "time") +
                                " and is due again. Make its steps close that, or raise its 'times'");

    // No handler fires inside another, so they cannot call each other.
    const RunOptions inner{.cancelled = options.cancelled,
                           .defaultTimeout = options.defaultTimeout,
                           .strictness = options.strictness,
                           .caseValues = options.caseValues,
                           .sourceTexts = options.sourceTexts,
                           .evidence = options.evidence};
    StepResult fired{.notes = {name + ", fired"}};
    for (std::size_t at = 0; at < handler.steps.size(); ++at) {
        StepOutcome outcome = failureIfRefused([&] { return runUnmasked(handler.steps[at], inner, {}); });
        StepResult& result = outcome.result;
        const std::string place =
            "in step " + std::to_string(at + 1) + " of " + name + ": " + describeStep(outcome.step);
        for (SoftFailure& failure : result.softFailures) {
            failure.check.clear();
            failure.details.push_back(place);
        }
        addRemarks(fired, result);
        if (result.passed)
            continue;
        const bool wentByItself =
            at == 0 && !outcome.delivered && result.reason == Reason::NotFound &&
            driver_.request({wire::FindMatches{when}}, options.cancelled).result.reason == Reason::NotFound;
        if (wentByItself)
            return {.notes = {name + ", was due, and that went by itself"}};
        result.details.push_back(place);
        result.notes = fired.notes;
        result.screenshots = fired.screenshots;
        result.softFailures = fired.softFailures;
        // A repair would take a lost target for one of the step that was interrupted.
        if (result.hasLostTarget())
            result.reason = Reason::Failed;
        return std::move(result);
    }
    return fired;
}

StepResult StepRunner::runDueHandlers(const RunOptions& options) {
    StepOutcome whole;
    while (whole.result.passed) {
        const std::map<std::size_t, Target> handlers = activeHandlers(options);
        if (handlers.empty())
            break;
        wire::RunStep asking{.step = {.timeout = options.defaultTimeout},
                             .strictness = options.strictness,
                             .sourceTexts = options.sourceTexts};
        for (const auto& handler : handlers)
            asking.interruptions.push_back({handler.second});
        // An app that is gone or frozen is for the caller's next request to report.
        const auto due =
            driver_.request({std::move(asking), options.defaultTimeout}, options.cancelled).interruption;
        if (!due)
            break;
        const auto& [position, when] = *std::next(handlers.begin(), static_cast<std::ptrdiff_t>(*due));
        whole.continueWith({fireHandler(position, when, options)});
    }
    return secrets_.mask().applied(std::move(whole.result));
}

} // namespace reprise
