#include "engine/tools/recording_edits.h"

#include "engine/tools/step_patch.h"
#include "formats/base/text.h"
#include "formats/files/cases.h"

#include <charconv>

namespace reprise {
namespace {

std::optional<std::size_t> positionOfNumber(std::string_view digits) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() || number == 0)
        return std::nullopt;
    return number - 1;
}

StepPlace placeOf(const recording_op::AtStep& op) {
    if (!op.n)
        throw badInput(R"(missing field 'n': a step's number, or "n.k" for check k of step n.)");
    const std::optional<StepPlace> place = parsePlace(*op.n);
    if (!place)
        throw badInput(R"('n' is a step's number from 1, or "n.k" for check k of step n.)");
    return *place;
}

/// How many steps there are from `first` to the step with the number `to`.
std::size_t countUpTo(const StepPlace& first, std::optional<std::size_t> to) {
    const std::size_t end = to.value_or(first.step + 1);
    if (first.check || end <= first.step)
        throw badInput("give whole steps: 'n' is the first and 'to' the last.");
    return end - first.step;
}

/// Makes the event for each kind of edit.
struct ChangeMaker {
    const Recording& recording;
    Actor actor;
    Secrets& secrets;

    /// `newChecks` is how far past the step's last check the place may be.
    Step stepAt(const StepPlace& place, std::size_t newChecks = 0) const {
        requireStep(recording, place.step);
        const Step& step = recording.entries[place.step].step;
        if (place.check && *place.check >= step.checks.size() + newChecks)
            throw badInput("step " + std::to_string(place.step + 1) + " has " +
                           counted(step.checks.size(), "check") + ".");
        return step;
    }

    Step fitForLog(Step step) const {
        if (const std::optional<NotDurable> fault = whyNotDurable(step))
            throw SchemaError(fault->pointer, fault->message);
        // The edit may have replaced the target that made it fragile.
        if (step.target())
            step.fragile.reset();
        markIfFragile(step);
        step = secrets.withholdIfPassword(std::move(step));
        return secrets.names().named(std::move(step));
    }

    Change operator()(const recording_op::Insert& op) const {
        const std::size_t count = recording.entries.size();
        StepPlace place = op.n ? placeOf(op) : StepPlace{count};
        if (!op.step && !op.check)
            throw badInput("'insert' needs a 'step' or a 'check'.");
        if (op.step && !op.check && !place.check)
            return events::Inserted{place.step, {fitForLog(parseListedStep(*op.step)), actor}};
        // A check with no place goes to the end of the last step.
        if (!op.n && count > 0)
            place.step = count - 1;
        const Step step = stepAt(place, 1);
        const json::value check = op.check.value_or(op.step.value_or(json::value()));
        return events::Edited{
            place.step, fitForLog(withCheckInserted(step, place.check.value_or(step.checks.size()), check))};
    }

    Change operator()(const recording_op::Edit& op) const {
        const StepPlace place = placeOf(op);
        const Step before = stepAt(place);
        if (place.check)
            return events::Edited{
                place.step,
                fitForLog(withCheckPatched(before, *place.check, {op.check ? op.check : op.step, op.say}))};
        const StepPatch patch{op.step, op.say};
        Step after = fitForLog(patched(before, patch));
        // New text for a field that took a secret is a password too, whatever the target says of that field.
        const auto* typing = before.as<steps::Type>();
        if (typing && typing->secret && !patch.changesTarget() && after.is<steps::Type>())
            after = secrets.withhold(after, after.target()->nameOrId());
        return events::Edited{place.step, std::move(after)};
    }

    Change operator()(const recording_op::Delete& op) const {
        const StepPlace place = placeOf(op);
        if (!place.check)
            return events::Deleted{place.step, countUpTo(place, op.to)};
        Step step = stepAt(place);
        step.checks.erase(step.checks.begin() + *place.check);
        if (step.checks.empty() && !step.acts())
            return events::Deleted{place.step, 1};
        return events::Edited{place.step, std::move(step)};
    }

    Change operator()(const recording_op::Move& op) const {
        const StepPlace place = placeOf(op);
        if (place.check || !op.to)
            throw badInput("'move' takes a whole step 'n', and the number 'to' that it is to have.");
        return events::Moved{place.step, *op.to - 1};
    }

    Change operator()(const recording_op::Group& op) const {
        const StepPlace place = placeOf(op);
        if (!op.say)
            throw badInput(R"('group' needs 'say': what the steps do, or "" to ungroup them.)");
        return events::Grouped{place.step, countUpTo(place, op.to), *op.say};
    }

    Change operator()(const recording_op::Set& op) const {
        if (!op.settings)
            throw badInput(
                "'set' needs 'settings', with any of handlers, cases, tags, skip and knownFailure.");
        const FieldPath arguments;
        auto settings = parseAs<TestSettings>(*op.settings, arguments.member("settings"));
        forEach<Step>(settings,
                      [&](Step& step, const FieldSpec&, const FieldPath&) { step = fitForLog(step); });
        Test changed{recording.origin.header};
        settings.applyTo(changed.header);
        requireUsableCases(changed, taggedWith("steps", json::array()));
        return events::SettingsChanged{std::move(settings)};
    }

    Change operator()(const recording_op::Undo& /*op*/) const { return events::Undone(); }
};

} // namespace

std::optional<StepPlace> parsePlace(const StepNumber& number) {
    const auto* whole = std::get_if<std::size_t>(&number);
    const std::string text = whole ? std::to_string(*whole) : std::get<std::string>(number);
    const auto dot = text.find('.');
    const auto step = positionOfNumber(text.substr(0, dot));
    const auto check = dot == std::string::npos ? std::nullopt : positionOfNumber(text.substr(dot + 1));
    if (!step || (dot != std::string::npos && !check))
        return std::nullopt;
    return StepPlace{*step, check};
}

std::optional<std::int64_t> seenRevision(const StepEdit& edit) {
    return std::visit([](const auto& op) { return op.rev; }, edit);
}

Change changeFor(const StepEdit& edit, const Recording& recording, Actor actor, Secrets& secrets) {
    return std::visit(ChangeMaker{recording, actor, secrets}, edit);
}

} // namespace reprise
