// The palette's commands that change the steps.
#include "engine/host/palette_model.h"
#include "engine/run/accepted_check.h"

#include <charconv>

namespace reprise {
namespace {

/// A count that is no number stays text, so that the edit is refused with the usual message.
json::value valueToWrite(const EditableValue& value) {
    const std::string_view text = value.text;
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (value.kind == EditableValue::Kind::Count && error == std::errc() && end == text.data() + text.size())
        return count;
    return json::value(text);
}

json::value patchOf(const std::string& field, json::value value) {
    return json::object{{field, std::move(value)}};
}

/// The op of the `recording` tool for each edit.
struct OpForEdit {
    std::int64_t rev;

    recording_op::AtStep at(const StepPlace& place) const { return {place.written(), rev}; }

    recording_op::Edit operator()(const command::SetValue& edit) const {
        return {at(edit.place), patchOf(edit.value.field, valueToWrite(edit.value))};
    }
    recording_op::Edit operator()(const command::SetTarget& edit) const {
        return {at(edit.place), patchOf("target", toJsonValue(edit.target))};
    }
    recording_op::Edit operator()(const command::Describe& edit) const {
        return {at(edit.place), {}, {}, edit.say};
    }
    recording_op::Group operator()(const command::Group& edit) const {
        return {at({edit.steps.first}), edit.steps.last + 1, edit.say};
    }
    recording_op::Define operator()(const command::Define& edit) const {
        return {at({edit.steps.first}), edit.steps.last + 1, edit.say};
    }
    recording_op::Move operator()(const command::Move& edit) const { return {at({edit.from}), edit.to + 1}; }
    recording_op::Delete operator()(const command::DeleteSteps& edit) const {
        return {at({edit.steps.first}), edit.steps.last + 1};
    }
    recording_op::Delete operator()(const command::DeleteCheck& edit) const { return {at(edit.place)}; }
    recording_op::Unique operator()(const command::MakeUnique& edit) const { return {at({edit.step})}; }
    recording_op::Unlink operator()(const command::Unlink& edit) const { return {at({edit.step})}; }
    recording_op::Undo operator()(const command::Undo& /*edit*/) const { return {rev}; }
    recording_op::Restore operator()(const command::Restore& edit) const { return {edit.rev, rev}; }
    recording_op::Load operator()(const command::LoadTest& edit) const {
        return {.source = {edit.name}, .rev = rev};
    }
};

} // namespace

void PaletteModel::edit(const command::Edit& edit) {
    const OpForEdit opFor{edit.seenRev};
    std::visit([&](const auto& change) { parts_.recordingTool.run(caller_, opFor(change)); }, edit.change);
    if (const auto* load = std::get_if<command::LoadTest>(&edit.change))
        update([&](OwnState& own) {
            own.testName = load->name;
            own.donePressed = false;
        });
}

void PaletteModel::acceptShown(const command::AcceptShown& accept) {
    const StepPlace& place = accept.place;
    const auto [check, result] = parts_.journal.read([&](const Recording& recording) {
        if (recording.rev != accept.seenRev || !recording.results.contains(place.step))
            throw conflict("the steps have changed since that check failed. Replay, and accept then.");
        return std::pair(recording.entries.at(place.step).step.checks.at(place.check.value_or(0)),
                         recording.results.find(place.step).value());
    });
    const Check accepted = withShownAccepted(check, place, result, parts_.stepTools.steps,
                                             parts_.workspace.testsFolder / picturesFolderName);
    json::object patch = toJsonObject(accepted);
    for (const auto& field : toJsonObject(check))
        patch.emplace(field.key(), nullptr);
    parts_.recordingTool.run(caller_, recording_op::Edit{{place.written(), accept.seenRev}, {}, patch});
    parts_.person.showNotice(Notice::Kind::Good,
                             "Check " + place.number() +
                                 " now expects what the app shows. Undo takes that back.");
}

} // namespace reprise
