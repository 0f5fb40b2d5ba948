#include "engine/run/app_step.h"

#include "engine/run/expected_updates.h"
#include "engine/run/host_checks.h"
#include "engine/run/picture_checks.h"
#include "engine/run/trace_recorder.h"
#include "formats/reports/evidence.h"
#include "formats/steps/step_texts.h"

#include <utility>

namespace reprise {
namespace {

/// How long an optional step with no timeout of its own waits for its target.
constexpr std::chrono::milliseconds optionalTimeout{1000};

} // namespace

AppStep::AppStep(Driver& driver, Secrets& secrets, fs::path picturesFolder, const RunOptions& options,
                 wire::RunStep request, FireHandler fireHandler)
    : driver_(driver), secrets_(secrets), picturesFolder_(std::move(picturesFolder)), options_(options),
      runDir_(driver.variables().at("run.dir")), fireHandler_(std::move(fireHandler)),
      request_(std::move(request)) {}

StepOutcome AppStep::run(const Step& written) {
    const auto start = std::chrono::steady_clock::now();
    prepareRequest();
    bool actionIsDone = false;
    while (outcome_.result.passed && (request_.step.acts() || nextCheck_ < checks_.size())) {
        StepOutcome part =
            outcome_.delivered ? failureIfRefused([&] { return runNextPart(); }) : runNextPart();
        if (part.failedCheck)
            part.failedTarget = checks_.at(*part.failedCheck).target;
        actionIsDone = actionIsDone || (!request_.step.acts() && (part.result.passed || part.failedCheck));
        goOnIfSoft(part, written);
        outcome_.continueWith(std::move(part));
    }
    // The host's own check has taken time, after which the other checks must still hold.
    if (outcome_.result.passed && !outcome_.result.skipped && !checks_.empty() &&
        checks_.back().isOutsideApp() && request_.strictness.enforces(StrictRule::SameMoment) &&
        !checksThatHaveHeld().empty())
        outcome_.continueWith(failureIfRefused([&] { return runInApp(); }));
    refuseUnlessDelivered(outcome_.result, outcome_.delivered);

    try {
        // The probe refuses a character for a password field, so keys that have all gone out were none.
        const bool isHarmless = outcome_.recordable || (actionIsDone && written.is<steps::Press>());
        outcome_.step = withoutPassword(durableStep(written), isHarmless);
    } catch (const std::exception& error) {
        // The users file is damaged, so the password has no alias. It has been typed all the same.
        outcome_.continueWith({failureFrom(error, options_.cancelled)});
        outcome_.step = withoutUnseenText(written);
    }
    outcome_.result.ms = millisecondsSince(start);
    outcome_.recordable = outcome_.recordable && !whyNotDurable(outcome_.step);
    return std::move(outcome_);
}

void AppStep::prepareRequest() {
    Step& step = request_.step;
    timeout_ = step.timeout.value_or(options_.defaultTimeout);
    if (step.optional)
        request_.skipAfter = step.timeout.value_or(std::min(optionalTimeout, timeout_));
    step.timeout = timeout_;
    request_.locateTimeout = options_.locateTimeout;
    request_.strictness = options_.strictness.waiving(step.waive);
    request_.awaitsTimers = options_.awaitsTimers;
    request_.watchedScopes = options_.watchedScopes;

    if (const auto* typing = step.as<steps::Type>()) {
        typedText_ = typing->text;
        if (typing->secret)
            request_.secret = secrets_.valueOf(*typing->secret);
    }
    rewriteTexts(step, [&](std::string& text, TextUse use) {
        if (use == TextUse::FilePath)
            text = (fs::path(runDir_) / text).lexically_normal().string();
    });

    checks_ = std::exchange(step.checks, {});
    for (auto& check : checks_)
        if (check.picture ? options_.updatePictures
                          : (check.table || check.outline) && options_.updateExpected)
            check.update = true;
    request_.baselines = loadBaselines(checks_, picturesFolder_);
    amendments_.checkTargets.resize(checks_.size());
}

StepOutcome AppStep::runNextPart() {
    const bool isForHost = !request_.step.acts() && checks_[nextCheck_].isOutsideApp();
    return isForHost ? runHostCheck() : runInApp();
}

/// A crash, a freeze or bad input ends the step whether its check is soft or not.
void AppStep::goOnIfSoft(StepOutcome& part, const Step& written) {
    StepResult& result = part.result;
    const bool isUnmet = result.reason == Reason::Expectation || result.hasLostTarget();
    if (!part.failedCheck || !checks_.at(*part.failedCheck).soft || !isUnmet)
        return;
    const std::size_t position = *part.failedCheck;
    nextCheck_ = position + 1;
    part.failedCheck.reset();
    result.softFailures.push_back({std::to_string(nextCheck_), describeCheck(written.checks.at(position)),
                                   result.reason.value_or(Reason::Expectation), result.message,
                                   result.details});
    result = {.warnings = result.warnings,
              .pending = result.pending,
              .shows = result.shows,
              .stored = result.stored,
              .softFailures = result.softFailures};
    part.actualPicture.clear();
    // The steps that follow build on its action, so a recording needs that.
    part.recordable = written.acts();
}

StepResult AppStep::fireHandlerIfDue() {
    if (request_.interruptions.empty())
        return {};
    const AppResponse response = driver_.request({wire::RunStep{.step = {.timeout = timeout_},
                                                                .interruptions = request_.interruptions,
                                                                .sourceTexts = request_.sourceTexts},
                                                  timeout_},
                                                 options_.cancelled);
    return response.interruption ? fireHandler_(*response.interruption) : StepResult();
}

StepOutcome AppStep::runHostCheck() {
    const std::size_t position = nextCheck_++;
    const Check& check = checks_[position];
    bool handlerFailed = false;
    // The app may not get to its work until a handler has answered its dialog.
    const auto meanwhile = [&] {
        StepResult fired = fireHandlerIfDue();
        handlerFailed = !fired.passed;
        if (fired.passed)
            addRemarks(outcome_.result, fired);
        return fired;
    };
    const HostChecks host{driver_, runDir_, secrets_.usersFile(), options_.cancelled, meanwhile};
    StepOutcome part =
        failureIfRefused([&] { return StepOutcome{host.run(check, check.timeout.value_or(timeout_))}; });
    part.recordable = part.result.passed;
    if (!part.result.passed && !handlerFailed)
        part.failedCheck = position;
    // Looking at a file does not answer a dialog.
    part.result.pending = outcome_.result.pending;
    return part;
}

/// The action, unless it has been sent, and the checks up to the next one that the host makes.
wire::RunStep AppStep::takeNextRequest() {
    wire::RunStep next = std::exchange(request_, {.step = {.timeout = timeout_},
                                                  .baselines = request_.baselines,
                                                  .strictness = request_.strictness,
                                                  .awaitsTimers = request_.awaitsTimers,
                                                  .interruptions = request_.interruptions,
                                                  .sourceTexts = request_.sourceTexts});
    next.earlierAreOfOtherCalls = !options_.earlierChecks.empty();
    next.earlierChecks = next.earlierAreOfOtherCalls ? options_.earlierChecks : checksThatHaveHeld();
    while (nextCheck_ < checks_.size() && !checks_[nextCheck_].isOutsideApp())
        next.step.checks.push_back(checks_[nextCheck_++]);
    return next;
}

std::vector<Check> AppStep::checksThatHaveHeld() const {
    return checksToHoldTogether(std::span(checks_).first(nextCheck_));
}

void AppStep::addBreaches(StepOutcome& part, const std::vector<wire::Breach>& breaches,
                          std::size_t firstCheck) {
    for (wire::Breach breach : breaches) {
        if (breach.check)
            *breach.check += firstCheck;
        if (!breach.message.empty())
            part.result.warnings.push_back(strictnessWarning(breach.message) + " (rule " +
                                           nameOf(breach.rule) + ")");
        addRule(part.broken, breach.rule);
        breaches_.push_back(std::move(breach));
    }
}

StepOutcome AppStep::runInApp() {
    const std::size_t firstCheck = nextCheck_;
    const bool acts = request_.step.acts();
    const auto unsent = request_.interruptions.empty() ? std::nullopt : std::optional(request_);
    AppResponse response = driver_.request({.operation = takeNextRequest(),
                                            .timeout = timeout_,
                                            .describe = options_.describe,
                                            .trace = options_.trace != nullptr},
                                           options_.cancelled);
    if (options_.trace)
        options_.trace->add(response);

    StepOutcome part{.result = std::move(response.result),
                     .delivered = response.delivered,
                     .fingerprints = std::exchange(response.amendments.fingerprints, {}),
                     .choices = std::move(response.choices)};
    amendments_.add(std::move(response.amendments), firstCheck);
    // A step such as File › Quit passes, unless it has checks that can no longer be made.
    if (response.app == AppState::Quit && response.delivered && nextCheck_ == firstCheck)
        part.result = {.exited = 0};
    // The checks went with the app, so its successor is asked.
    if (response.app == AppState::Restarted) {
        nextCheck_ = firstCheck;
        part.result = {};
    }
    if (part.result.skipped) {
        nextCheck_ = checks_.size();
        part.result.notes = {"skipped, because what it acts on did not come"};
    }
    if (response.interruption) {
        nextCheck_ = firstCheck + response.failedCheck.value_or(0);
        if (!response.failedCheck && unsent)
            request_ = *unsent;
        response.failedCheck.reset();
        part.result = fireHandler_(*response.interruption);
    }
    for (wire::UpdatedCheck update : response.updatedChecks) {
        update.position += firstCheck;
        Check& check = checks_.at(update.position);
        part.updatedChecks.push_back(update.position);
        part.result.notes.push_back("check " + std::to_string(update.position + 1) +
                                    " now expects what the app shows");
        replaced_.push_back({update.position, check.table,
                             check.outline ? std::optional(check.outlineLines()) : std::nullopt});
        if (update.table)
            check.table = update.table;
        if (update.outline)
            check.outline = *update.outline;
    }
    addBreaches(part, response.breaches, firstCheck);
    const bool crashedTheApp = response.app == AppState::Crashed && (response.delivered || !acts);
    part.recordable = part.result.passed || crashedTheApp;
    if (response.failedCheck && !part.result.passed)
        part.failedCheck = firstCheck + *response.failedCheck;

    try {
        part.result.stored = saveBaselines(response.pictures.toStore, picturesFolder_);
        part.actualPicture =
            saveEvidencePicture(response.pictures.actual, options_.evidence, evidence::actualEnding);
        part.result.difference =
            saveEvidencePicture(response.pictures.difference, options_.evidence, evidence::differenceEnding);
    } catch (const std::exception& error) {
        part.continueWith({failureFrom(error, options_.cancelled)});
    }
    return part;
}

/// The step as another run can repeat it: with no refs, and no path of this run's own folder.
Step AppStep::durableStep(Step step) const {
    if (amendments_.target && step.target())
        *step.target() = generalised(*amendments_.target, runDir_);
    if (amendments_.to && step.destination())
        *step.destination() = generalised(*amendments_.to, runDir_);
    if (auto* press = step.as<steps::Press>(); press && !amendments_.window.empty())
        press->window = generalisedText(amendments_.window, runDir_);
    if (auto* keys = step.as<steps::Keys>(); keys && !amendments_.window.empty())
        keys->window = generalisedText(amendments_.window, runDir_);
    if (auto* answer = step.as<steps::Answer>(); answer && !amendments_.window.empty()) {
        answer->window = generalisedText(amendments_.window, runDir_);
        answer->icon = amendments_.icon;
    }
    // A step that now names its error box needs no waiver to dismiss it.
    const bool namesDialog = WindowName::parse(amendments_.window).title.has_value();
    for (const wire::Breach& breach : breaches_)
        if (breach.rule != StrictRule::ErrorBox || !namesDialog)
            addRule(breach.check ? step.checks.at(*breach.check).waive : step.waive, breach.rule);
    if (amendments_.cameBeforeTimers)
        addRule(step.waive, StrictRule::EarlierTimers);

    for (const wire::UpdatedCheck& replaced : replaced_) {
        Check& check = step.checks.at(replaced.position);
        check =
            secrets_.names().named(withNewContent(check, replaced, checks_.at(replaced.position), runDir_));
    }
    for (std::size_t index = 0; index < step.checks.size(); ++index) {
        Check& check = step.checks[index];
        check.update.reset();
        if (const auto& target = amendments_.checkTargets[index])
            check.target = generalised(*target, runDir_);
    }

    rewriteTexts(step, [&](std::string& text, TextUse use) {
        if (use == TextUse::FilePath && text.starts_with(runDir_))
            text = withRunDirNamed(text, runDir_);
    });
    return step;
}

Step AppStep::withoutPassword(Step step, bool isHarmless) const {
    auto* typing = step.as<steps::Type>();
    if (typing && typing->text && amendments_.passwordField) {
        typing->text = typedText_;
        return secrets_.withhold(std::move(step), *amendments_.passwordField);
    }
    return isHarmless ? step : withoutUnseenText(std::move(step));
}

} // namespace reprise
