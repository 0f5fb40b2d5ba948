#include "engine/run/step_outcome.h"

#include "engine/base/errors.h"
#include "engine/log/journal.h"

#include <cmath>

namespace reprise {

void StepOutcome::continueWith(StepOutcome later) {
    StepResult earlier = std::move(result);
    result = std::move(later.result);
    if (!result.changed)
        result.changed = std::move(earlier.changed);
    if (!result.value)
        result.value = std::move(earlier.value);
    if (!result.shows)
        result.shows = std::move(earlier.shows);
    if (!result.exited)
        result.exited = earlier.exited;
    addRemarks(earlier, result);
    result.notes = std::move(earlier.notes);
    result.screenshots = std::move(earlier.screenshots);
    result.softFailures = std::move(earlier.softFailures);
    result.stored.insert(result.stored.begin(), earlier.stored.begin(), earlier.stored.end());

    result.warnings.insert(result.warnings.begin(), earlier.warnings.begin(), earlier.warnings.end());
    for (const StrictRule rule : later.broken)
        addRule(broken, rule);

    recordable = later.recordable;
    delivered = delivered || later.delivered;
    plugins.insert(plugins.end(), later.plugins.begin(), later.plugins.end());
    addFingerprints(fingerprints, later.fingerprints);
    failedCheck = later.failedCheck;
    choices = std::move(later.choices);
    actualPicture = std::move(later.actualPicture);
    if (later.failedTarget)
        failedTarget = std::move(later.failedTarget);
    std::ranges::copy(later.updatedChecks, std::back_inserter(updatedChecks));
}

void addRemarks(StepResult& result, const StepResult& from) {
    std::ranges::copy(from.notes, std::back_inserter(result.notes));
    std::ranges::copy(from.screenshots, std::back_inserter(result.screenshots));
    std::ranges::copy(from.softFailures, std::back_inserter(result.softFailures));
}

void addFailure(StepResult& result, const StepResult& later) {
    std::ranges::copy(later.warnings, std::back_inserter(result.warnings));
    if (later.passed)
        return;
    if (result.passed)
        result.fail(later.reason.value_or(Reason::Failed), later.message);
    else
        result.details.push_back("also, " + later.message);
    std::ranges::copy(later.details, std::back_inserter(result.details));
}

void failIfSoftChecksFailed(StepResult& result) {
    if (!result.passed || result.softFailures.empty())
        return;
    const SoftFailure& first = result.softFailures.front();
    result.fail(first.reason, result.softFailureMessage());
}

std::vector<Handler> handlersFor(const TestHeader& header, const std::vector<Handler>& ofProject) {
    std::vector<Handler> all = header.handlers;
    for (const Handler& handler : ofProject)
        if (std::ranges::find(all, handler.when, &Handler::when) == all.end())
            all.emplace_back(handler).isOfProject = true;
    return all;
}

RunOptions optionsForTest(RunOptions options, const TestHeader& header, const std::vector<Entry>& entries) {
    const auto add = [](Strings& texts, const std::string& text) {
        if (std::ranges::find(texts, text) == texts.end())
            texts.push_back(text);
    };
    options.strictness.strict = header.isStrict();
    options.sourceTexts = header.sourceTexts;
    options.handlers = handlersFor(header, options.handlers);
    options.caseValues = header.caseVariables();
    for (const std::string& pattern : header.allow)
        add(options.allow, pattern);
    for (const Entry& entry : entries)
        for (const Check& check : entry.step.checks)
            for (const std::string& scope :
                 check.target && !check.expectsShown() ? check.target->scope : Strings())
                if (placeholdersIn(scope).empty())
                    add(options.watchedScopes, scope);
    return options;
}

void nameFailedCheck(StepOutcome& outcome, const Step& step, std::optional<std::size_t> at) {
    if (!outcome.failedCheck)
        return;
    const std::size_t check = *outcome.failedCheck;
    outcome.result.check = at ? StepPlace{*at, check}.number() : std::to_string(check + 1);
    outcome.result.checkSentence = describeCheck(step.checks.at(check));
}

StepOutcome failureIfRefused(const std::function<StepOutcome()>& run) {
    try {
        return run();
    } catch (const std::exception& error) {
        return {failureFrom(error, {})};
    }
}

void failAsUnlogged(StepResult& result, const Refusal& fault, bool delivered) {
    const std::string message =
        (delivered
             ? "the input was delivered, so do not repeat it. It is logged as soon as that is possible: "
             : "") +
        std::string(fault.what());
    if (result.passed)
        result.fail(fault.reason(), message);
    else if (result.message != message)
        result.details.push_back(message);
    result.noteDelivery(delivered);
}

void refuseUnlessDelivered(StepResult& result, bool delivered) {
    const Reason reason = result.reason.value_or(Reason::Failed);
    if (reason == Reason::BadInput && !result.message.ends_with('.') && !result.message.ends_with('?'))
        result.message += '.';
    if ((reason == Reason::BadInput || reason == Reason::Storage) && !delivered)
        throw Refusal(reason, result.message);
}

StepResult failureFrom(const std::exception& error, const Cancelled& cancelled) {
    if (const auto* refusal = dynamic_cast<const Refusal*>(&error))
        return failedResult(*refusal);
    if (dynamic_cast<const Unreachable*>(&error))
        return failedResult(isCancelled(cancelled) ? Reason::Cancelled : Reason::NoApp, error.what());
    return failedResult(Reason::Internal, error.what());
}

double millisecondsSince(std::chrono::steady_clock::time_point start) {
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    return std::round(elapsed.count() * 10) / 10;
}

} // namespace reprise
