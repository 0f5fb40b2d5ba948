#include "engine/run/step_runner.h"

#include "engine/run/app_step.h"
#include "engine/run/picture_checks.h"
#include "engine/run/verdicts.h"
#include "formats/reports/evidence.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

/// The text may be a password, so the message does not repeat it.
StepResult missingValue(const std::string& name, const Variables& variables) {
    return failedResult(Reason::NotFound,
                        "a ${...} in this step has no value, because no step of this run has remembered it",
                        {hintForUnknownValue(name, variables)});
}

/// Checks after these may use a value that the action remembers, so they are filled in only once it has run.
bool mayRememberValues(const Step& step) {
    return step.is<steps::Remember>() || step.isDomainStep();
}

bool isHostStep(const Step& step) {
    return step.is<steps::Restart>() || step.is<steps::Screenshot>();
}

} // namespace

StepOutcome StepRunner::run(const Step& step, const RunOptions& options) {
    try {
        StepOutcome outcome = runUnmasked(step, options, {});
        if (!options.leavesErrors())
            judgeErrors(outcome.result, driver_.takeErrors(options.allow), options.strictness.strict);
        // The error is the step's failure, whichever check came to grief after it.
        if (outcome.result.reason == Reason::AppError)
            outcome.failedCheck.reset();
        return masked(std::move(outcome));
    } catch (const Refusal& refusal) {
        // It may quote a remembered value, and that may hold a secret.
        throw Refusal(refusal.reason(), secrets_.mask().text(refusal.what()));
    }
}

AppResponse StepRunner::request(wire::Request request, const Cancelled& cancelled) {
    AppResponse response = driver_.request(std::move(request), cancelled);
    const SecretMask mask = secrets_.mask();
    mask.apply(response.result);
    if (response.reading) {
        // The caller may use a target again, so it gets names that match and not dots.
        forEach<Target>(*response.reading, [&](Target& target, const FieldSpec&, const FieldPath&) {
            target = secrets_.names().named(target);
        });
        mask.applyToReading(*response.reading);
    }
    refuseUnlessDelivered(response.result, response.delivered);
    response.result.noteDelivery(response.delivered);
    return response;
}

int StepRunner::countInRun(const std::string& what) {
    const std::string run = values_.all().at("run.id");
    const std::lock_guard lock(countsMutex_);
    if (std::exchange(countedRun_, run) != run)
        counts_.clear();
    return ++counts_[what];
}

StepResult StepRunner::addClockValues(const Strings& names, Variables& variables,
                                      std::chrono::milliseconds timeout, const Cancelled& cancelled) const {
    wire::ReadClock wanted;
    std::ranges::copy_if(names, std::back_inserter(wanted.names),
                         [](const std::string& name) { return parseClockName(name).has_value(); });
    if (wanted.names.empty())
        return {};
    const AppResponse response = driver_.request({wanted, timeout}, cancelled);
    if (const auto* clock = response.readingAs<wire::ClockTexts>())
        variables.insert(clock->texts.begin(), clock->texts.end());
    return response.result;
}

StepOutcome StepRunner::masked(StepOutcome outcome) const {
    const SecretMask mask = secrets_.mask();
    mask.apply(outcome.result);
    mask.apply(outcome.choices);
    // This path is Reprise's own, and would lead nowhere if a part of it were masked.
    if (!outcome.actualPicture.empty())
        outcome.result.actual = outcome.actualPicture;
    outcome.result.noteDelivery(outcome.delivered);
    return outcome;
}

StepOutcome StepRunner::runUnmasked(const Step& step, const RunOptions& options, const CallStack& stack) {
    if (step.is<steps::Gap>())
        return {failedResult(Reason::NotActionable, "this gesture could not be recorded. Delete the step, or "
                                                    "replace it with steps that do the same"),
                step};
    if ((mayRememberValues(step) || isHostStep(step)) && !step.checks.empty())
        return runActionThenChecks(step, options, stack);

    Variables variables = stack.parameters;
    variables.merge(values_.all());
    variables.insert(options.caseValues.begin(), options.caseValues.end());
    secrets_.addValuesFor(step, variables);
    const Strings names = placeholdersOf(step);
    if (StepResult clock = addClockValues(names, variables, step.timeout.value_or(options.defaultTimeout),
                                          options.cancelled);
        !clock.passed)
        return {std::move(clock), withoutUnseenText(step)};
    for (const auto& name : names)
        if (!variables.contains(name))
            return {missingValue(name, variables), withoutUnseenText(step)};
    Step concrete = expanded(step, variables);

    if (isHostStep(step)) {
        StepOutcome outcome{runDueHandlers(options), step};
        const auto* screenshot = concrete.as<steps::Screenshot>();
        if (outcome.result.passed)
            outcome.continueWith(screenshot ? runScreenshot(step, *screenshot, options)
                                            : runRestart(step, options));
        return outcome;
    }
    if (step.is<steps::Login>())
        return runLogin(step, std::move(concrete), options, stack);
    if (const auto* call = concrete.as<steps::Do>())
        return runDomainStep(step, *call, options, stack);
    return runOrdinary(step, std::move(concrete), options, stack);
}

StepOutcome StepRunner::runActionThenChecks(const Step& step, const RunOptions& options,
                                            const CallStack& stack) {
    Step action = step;
    action.checks.clear();
    StepOutcome outcome = runUnmasked(action, options, stack);
    if (!outcome.result.passed)
        return outcome;

    const auto runChecks = [&] {
        return runUnmasked({.checks = step.checks, .timeout = step.timeout, .waive = step.waive}, options,
                           stack);
    };
    StepOutcome checked = outcome.delivered ? failureIfRefused(runChecks) : runChecks();
    const double ms = outcome.result.ms.value_or(0) + checked.result.ms.value_or(0);
    outcome.step.checks = checked.step.checks;
    outcome.continueWith(std::move(checked));
    outcome.result.ms = ms;
    return outcome;
}

StepOutcome StepRunner::runOrdinary(const Step& written, Step concrete, const RunOptions& options,
                                    const CallStack& stack) {
    wire::RunStep request{std::move(concrete)};
    if (const auto* typing = written.as<steps::Type>())
        for (const auto& name : placeholdersIn(typing->text.value_or("")))
            request.textIsLogged =
                request.textIsLogged || stack.parameters.contains(name) || name.starts_with(casePrefix);

    // A link reads a value that the app has just made, such as a new order's number. The element may still
    // show an earlier one, so the probe waits until it shows none of those that are remembered under other
    // names.
    const auto* remember = written.as<steps::Remember>();
    if (remember && remember->isLink())
        for (const auto& [name, value] : values_.remembered())
            if (name != remember->name)
                request.knownValues.push_back(value);

    StepOutcome outcome = runInApp(written, std::move(request), options);
    if (remember && outcome.result.passed)
        values_.remember(remember->name, outcome.result.value.value_or(""));
    return outcome;
}

StepOutcome StepRunner::runInApp(const Step& written, wire::RunStep request, const RunOptions& options) {
    const std::map<std::size_t, Target> handlers = activeHandlers(options);
    for (const auto& handler : handlers)
        request.interruptions.push_back({handler.second, options.handlers[handler.first].isOfProject});
    request.sourceTexts = options.sourceTexts;
    const auto fire = [&](std::size_t interruption) {
        const auto& [position, when] =
            *std::next(handlers.begin(), static_cast<std::ptrdiff_t>(interruption));
        return fireHandler(position, when, options);
    };
    return AppStep(driver_, secrets_, picturesFolder_, options, std::move(request), fire).run(written);
}

StepOutcome StepRunner::runScreenshot(const Step& written, const steps::Screenshot& concrete,
                                      const RunOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    AppResponse response = driver_.request(
        {wire::Screenshot{{concrete.target}}, written.timeout.value_or(options.defaultTimeout)},
        options.cancelled);
    refuseUnlessDelivered(response.result, false);
    StepOutcome outcome{std::move(response.result), written};
    if (const auto* picture = response.readingAs<wire::Picture>(); picture && !options.evidence.empty()) {
        const std::string name = slug(secrets_.mask().text(concrete.name.value_or("")), '-').substr(0, 60);
        const std::string ending = evidence::screenshotMark + std::to_string(countInRun("screenshot")) +
                                   (name.empty() ? "" : "-" + name) + evidence::pictureEnding;
        outcome.result.screenshots = {saveEvidencePicture(picture->png, options.evidence, ending.c_str())};
    }
    outcome.recordable = outcome.result.passed && !whyNotDurable(written);
    outcome.result.ms = millisecondsSince(start);
    return outcome;
}

} // namespace reprise
