#include "engine/host/check_adder.h"

#include "engine/tools/live_options.h"
#include "engine/tools/recording_tool.h"
#include "formats/model/window_name.h"
#include "formats/steps/step_json.h"

namespace reprise {
namespace {

/// The person may have edited the offer, so this refuses what no test can hold.
Step stepForOffer(const wire::CheckOffer& offer) {
    const Check& check = offer.check;
    if (offer.rememberAs)
        return validated(
            {steps::Remember{check.target.value_or(Target()), *offer.rememberAs, check.matches}});
    Step step = expectStep(check);
    if (offer.hover)
        step.action = steps::Hover{*offer.hover};
    return validated(step);
}

/// The check held a moment ago, so only a tooltip is worth a longer wait.
std::chrono::seconds timeoutForOffer(const wire::CheckOffer& offer) {
    return std::chrono::seconds(offer.hover ? 3 : 1);
}

} // namespace

void CheckAdder::add(const wire::CheckOffer& offer) const {
    const Step step = stepForOffer(offer);
    recordingTool.reopen(caller);
    // A check of a menu entry holds on replay only if the steps that opened the menu are recorded too.
    stepTools.person.flush(offer.check.target &&
                           WindowName::parse(offer.check.target->window).kind == WindowKind::Popup);
    report(offer, stepTools.run(caller, step, timeoutForOffer(offer)));
}

void CheckAdder::addInPause(const wire::CheckOffer& offer, std::size_t next) const {
    const Step step = stepForOffer(offer);
    if (next == 0 || step.acts())
        throw busy(
            "a paused replay takes only checks of the step that has just run. Add this when it has ended.");
    const std::size_t at = next - 1;
    RunOptions options = liveOptions(caller, {}, stepTools.workspace, stepTools.turns);
    options.defaultTimeout = timeoutForOffer(offer);
    std::int64_t rev = 0;
    Step checked = stepTools.journal.read([&](const Recording& recording) {
        rev = recording.rev;
        options.caseValues = recording.origin.header.caseVariables();
        return recording.entries.at(at).step;
    });
    options.earlierChecks = stepTools.steps.withValues(checksToHoldTogether(checked.checks));
    const StepOutcome outcome = stepTools.steps.run(step, options);
    if (outcome.result.passed) {
        checked.checks.push_back(outcome.step.checks.front());
        markIfFragile(checked);
        events::Edited edit{at, recordingTool.secrets.names().named(std::move(checked))};
        stepTools.journal.edit(caller.actor, rev, [&](const Recording&) { return edit; });
    }
    report(offer, outcome.result);
    if (outcome.result.passed)
        stepTools.person.showNotice(Notice::Kind::Good, "Added to step " + std::to_string(next) + ".");
}

void CheckAdder::report(const wire::CheckOffer& offer, const StepResult& result) const {
    Person& person = stepTools.person;
    // After a failure the offers stay, so that the person can mend their words or choose another.
    if (!result.passed)
        return person.showNotice(Notice::Kind::Error, "Not added: " + result.message + ".");
    person.moveOn(PickPurpose::None);
    person.dropSuggestion(offer.check);
    if (offer.rememberAs)
        person.showNotice(Notice::Kind::Good, "Any text of a later step or check may use ${" +
                                                  *offer.rememberAs + "}. It is " +
                                                  describeText(result.value.value_or("")) + " now.");
}

} // namespace reprise
