#include "engine/host/palette_view.h"

#include "engine/base/clock.h"
#include "engine/record/rewrites.h"
#include "engine/run/accepted_check.h"
#include "formats/base/text.h"
#include "formats/model/walk.h"
#include "formats/reports/pages/resources_page.h"
#include "formats/reports/report.h"

namespace reprise {
namespace {

/// Of an action or a check.
template <class T>
std::optional<EditableValue> firstEditableText(const T& value) {
    std::optional<EditableValue> first;
    forEach<const std::string>(
        value, [&](const std::string& text, const FieldSpec& spec, const FieldPath& path) {
            if (spec.editable && !path.isItem && !first)
                first = EditableValue{EditableValue::Kind::Text, std::string(path.name), text};
        });
    return first;
}

std::optional<EditableValue> editableValueOf(const Step& step) {
    if (const auto* typing = step.as<steps::Type>(); typing && typing->secret)
        return EditableValue{.kind = EditableValue::Kind::SecretAlias, .text = *typing->secret};
    return firstEditableText(step.action);
}

std::optional<EditableValue> editableValueOf(const Check& check) {
    if (const auto rows = check.exactRows(); rows && !check.checksText())
        return EditableValue{EditableValue::Kind::Count, "rows", std::to_string(*rows)};
    return firstEditableText(check);
}

ShownPart::Outcome shownOutcome(TestStatus verdict) {
    if (verdict == TestStatus::Skipped)
        return ShownPart::Outcome::NotRun;
    return verdict == TestStatus::Failed ? ShownPart::Outcome::Failed : ShownPart::Outcome::Passed;
}

void showResult(ShownStep& shown, const Step& step, const StepResult& result) {
    shown.failure = result.message;
    shown.lostTarget = result.hasLostTarget();
    // Soft checks fail their step without naming one of them.
    const StepResult hard = result.failedOnlySoftly() ? StepResult() : result;
    shown.action.outcome = shownOutcome(verdictAt({shown.position}, hard));
    for (std::size_t index = 0; index < shown.checks.size(); ++index) {
        const StepPlace place{shown.position, index};
        ShownPart& check = shown.checks[index];
        check.outcome = shownOutcome(verdictAt(place, hard));
        check.mayAcceptShown = mayAcceptShown(step.checks[index], place, result);
        const auto soft = std::ranges::find(result.softFailures, place.number(), &SoftFailure::check);
        if (soft != result.softFailures.end()) {
            check.outcome = ShownPart::Outcome::Failed;
            check.failure = soft->message;
        }
    }
}

/// A test that was written by hand has no marks.
bool isFragile(Step step) {
    markIfFragile(step);
    return step.fragile.value_or(false);
}

bool countsElements(const Target* target) {
    return target && (target->nth || (target->row && std::holds_alternative<int>(*target->row)));
}

ShownStep shownStep(const ListedStep& listed) {
    const Step& step = listed.step;
    ShownStep shown{.position = listed.n - 1,
                    .author = listed.author,
                    .group = listed.group,
                    .action = {describeStep(step), step.say.value_or(""), editableValueOf(step),
                               step.target() != nullptr},
                    .onlyChecks = !step.acts(),
                    .isGap = step.is<steps::Gap>(),
                    .isLink = step.isLink(),
                    .isFragile = isFragile(step),
                    .countsElements = countsElements(step.target()),
                    .canBeMadeUnique = canBeMadeUnique(step)};
    for (const Check& check : step.checks)
        shown.checks.push_back(
            {describeCheck(check), check.say.value_or(""), editableValueOf(check), check.target.has_value()});
    if (listed.result)
        showResult(shown, step, *listed.result);
    return shown;
}

ShownOffer shownOffer(const wire::CheckOffer& offer) {
    return {describeCheck(offer.check), offer};
}

std::vector<ShownClaim> shownClaims(const std::vector<ClaimInfo>& claims) {
    std::vector<ShownClaim> shown;
    shown.reserve(claims.size());
    for (const ClaimInfo& claim : claims)
        shown.push_back({claim.owner, describeTerm(claim)});
    return shown;
}

} // namespace

void showRecording(PaletteState& state, const Recording& recording) {
    constexpr std::size_t mostStepsShown = 2000;
    state.rev = recording.rev;
    if (recording.laterSteps > 0)
        state.joinsBefore = recording.stepsSoFar().size();
    state.saved = recording.saved;
    state.canUndo = !recording.undoable.empty();
    state.testName = recording.origin.header.name.value_or("");
    const std::size_t count = recording.entries.size();
    for (const ListedStep& listed : listSteps(recording, count - std::min(count, mostStepsShown)))
        state.steps.push_back(shownStep(listed));
}

void showPerson(PaletteState& state, const PersonState& person) {
    state.window = person.appWindow;
    state.notice = person.notice;
    state.recording = person.recordIsOn;
    state.picking = person.picking;
    if (person.draft)
        state.draft = describeStep(*person.draft);
    for (const Check& check : person.suggestions)
        state.suggestions.push_back(shownOffer({check}));
    if (!person.answer)
        state.question = person.question;

    for (const Rect& box : person.boxes)
        state.highlights.push_back({box, std::to_string(state.highlights.size() + 1)});
    if (person.hovered)
        state.highlights.push_back({person.hovered->bounds, person.hovered->what});
    if (person.picked) {
        const wire::ElementPicked& element = person.picked->element;
        ShownPick pick{person.picked->purpose, element.what, element.target};
        std::ranges::transform(element.checks, std::back_inserter(pick.offers), shownOffer);
        state.picked = std::move(pick);
        state.highlights.push_back({element.bounds});
    }
}

std::vector<ShownEdit> shownEdits(const std::vector<HistoryItem>& history) {
    std::vector<ShownEdit> edits;
    for (const HistoryItem& item : history)
        if (item.edit)
            edits.push_back({item.rev, item.actor, clockTimeOf(item.time), item.what});
    return edits;
}

std::vector<ShownResource> shownResources(const std::vector<ResourceInfo>& resources) {
    std::vector<ShownResource> shown;
    shown.reserve(resources.size());
    for (const ResourceInfo& resource : resources)
        shown.push_back({resource.name, resource.about, describeUse(resource), shownClaims(resource.holders),
                         shownClaims(resource.line)});
    return shown;
}

ShownTest shownTest(const std::string& name, const LoggedRun& run, bool hasChangedSince) {
    const TestStatus status = run.outcome.status();
    const RunResult result = run.outcome.result.value_or(RunResult());
    const bool isKnown = status == TestStatus::KnownFailure;
    std::string text = result.passed ? "Passed" : isKnown ? "Known failure" : "Failed";
    text += localTime(run.time, " on %F at %R");
    if (hasChangedSince)
        text += ", and changed since";
    if (!result.passed && !run.outcome.caseName.empty())
        text += ". Case " + inQuotes(run.outcome.caseName);
    if (!result.passed)
        text += ". " + clipped(noticeOf(result).text, 200);
    return {name, hasChangedSince || isKnown ? ShownPart::Outcome::NotRun : shownOutcome(status), text,
            run.recording};
}

Notice noticeOf(const RunResult& result) {
    const std::string passed = counted(result.steps.value_or(0), "step") + " passed";
    if (result.passed && !result.warnings.empty())
        return {Notice::Kind::Info, passed + ", with a warning: " + result.warnings.front() + "."};
    if (result.passed)
        return {Notice::Kind::Good, passed + "."};
    if (result.reason == Reason::Cancelled)
        return {Notice::Kind::Info, "Stopped."};
    if (!result.step)
        return {Notice::Kind::Error, result.message + "."};
    const std::string part =
        result.check.empty() ? "Step " + std::to_string(*result.step) : "Check " + result.check;
    return {Notice::Kind::Error, part + " failed: " + result.message + "."};
}

} // namespace reprise
