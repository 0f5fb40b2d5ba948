// What each of the palette's commands does.
#include "engine/base/scope_guard.h"
#include "engine/host/palette_model.h"
#include "engine/host/palette_view.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/model/window_name.h"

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

void PaletteModel::run(const command::Immediate& command) {
    std::visit(Overloaded{[&](const command::SetSpeed& set) { replayControl_.setSpeed(set.speed); },
                          [&](const command::SetPaused& set) { replayControl_.setPaused(set.paused); },
                          [&](const command::RunNextStep&) { replayControl_.allowStep(); },
                          [&](const command::StopReplay&) { replayControl_.stop(); },
                          [&](const command::SetPaletteRect& set) { parts_.person.paletteMoved(set.rect); },
                          [&](const command::FocusApp&) { parts_.person.focusApp(); }},
               command);
}

void PaletteModel::run(const command::Background& command) {
    Resources& resources = parts_.resources;
    std::visit(Overloaded{[&](const command::FlushDraft&) { parts_.person.flush(); },
                          [&](const command::ListHistory&) {
                              const HistoryReply reply =
                                  parts_.recordingTool.run(caller_, recording_op::History());
                              update([&](OwnState& own) { own.history = shownEdits(reply.events); });
                          },
                          [&](const command::ListTests&) {
                              const Strings names = testNamesIn(parts_.workspace.testsFolder);
                              update([&](OwnState& own) { own.tests = names; });
                          },
                          [&](const command::ListResources&) { listResources(); },
                          [&](const command::DeclareResource& declared) {
                              resources.declare(declared.name, static_cast<std::size_t>(declared.holders),
                                                declared.about);
                              listResources();
                          },
                          [&](const command::EndLease& lease) {
                              resources.end(lease.resource, lease.owner);
                              listResources();
                          },
                          [&](const command::DropWaiter& waiter) {
                              resources.drop(waiter.resource, waiter.owner);
                              listResources();
                          }},
               command);
}

void PaletteModel::run(const command::Foreground& command) {
    Person& person = parts_.person;
    const auto* pick = std::get_if<command::Pick>(&command);
    std::optional<wire::ElementPicked> pointedAt;
    // The offers stay until the check is made, or the person would go on and change what it is about.
    if (!std::holds_alternative<command::AddCheck>(command))
        pointedAt = person.moveOn(pick ? pick->purpose : PickPurpose::None);
    std::visit(
        Overloaded{
            [&](const command::Pick&) { /* moveOn has started it. */ },
            [&](const command::Edit& given) { edit(given); },
            [&](const command::ToggleRecording&) { toggleRecording(); },
            [&](const command::Done&) { finish(); },
            [&](const command::Export& given) {
                exportAs(given.name, exportFormatFor(given.name, given.asCpp));
            },
            [&](const command::AddCheck& given) { addCheck(given.offer); },
            [&](const command::Answer& given) { person.answer({.text = given.text, .element = pointedAt}); },
            [&](const command::Decline&) { person.answer({.declined = true}); },
            [&](const command::StoreSecret& given) { storeSecret(given); },
            [&](const command::Replay& given) {
                const recording_op::Replay op{.from = given.from.value_or(0) + 1, .reset = !given.from};
                replay(true, [&] { return noticeOf(parts_.recordingTool.run(caller_, op)); });
            },
            [&](const command::Redo& given) { replay(true, [&] { return redo(given); }); },
            [&](const command::ProposeRepairs&) { replay(true, [&] { return repair({}); }); },
            [&](const command::AcceptRepairs& given) {
                replay(true, [&] {
                    return repair({.apply = true, .acceptUnsure = given.acceptsUnsure, .rev = given.seenRev});
                });
            },
            [&](const command::RunTest& given) {
                replay(false, [&] {
                    return noticeOf(
                        parts_.testTools.runTest(caller_, {.source = {given.name}, .quit = true}));
                });
            },
            [&](const command::RestartApp&) { restartApp(); }, [&](const command::Quit&) { quit_ = true; }},
        command);
}

void PaletteModel::listResources() {
    const std::vector<ResourceInfo> resources = parts_.resources.list();
    update([&](OwnState& own) { own.resources = shownResources(resources); });
}

void PaletteModel::edit(const command::Edit& edit) {
    const OpForEdit opFor{edit.seenRev};
    std::visit([&](const auto& change) { parts_.recordingTool.run(caller_, opFor(change)); }, edit.change);
    if (const auto* load = std::get_if<command::LoadTest>(&edit.change))
        update([&](OwnState& own) {
            own.testName = load->name;
            own.donePressed = false;
        });
}

void PaletteModel::toggleRecording() {
    if (parts_.person.isRecording())
        parts_.person.setRecording(false);
    else
        parts_.recordingTool.run(caller_, recording_op::Start{.resume = true});
}

void PaletteModel::finish() {
    parts_.person.flush();
    const std::string name = ownState().testName;
    const auto [isEmpty, saved] = parts_.journal.read(
        [](const Recording& recording) { return std::pair(recording.entries.empty(), recording.saved); });
    bool needsName = !isEmpty && !saved;
    // Export before stopping, so that an agent that waits for Done finds the file.
    if (!isEmpty && !name.empty())
        needsName = !attempt([&] { exportAs(name, exportFormatFor(name)); });
    parts_.recordingTool.run(caller_, recording_op::Stop());
    update([&](OwnState& own) {
        own.donePressed = true;
        own.nameRequests += needsName ? 1 : 0;
    });
    if (isEmpty)
        parts_.person.showNotice(Notice::Kind::Info, "Nothing was recorded. Press Record, then use the app.");
}

void PaletteModel::exportAs(const std::string& name, ExportFormat format) {
    const ExportReply reply = parts_.testTools.exportTest(caller_, {name}, format);
    if (format == ExportFormat::Json)
        update([&](OwnState& own) { own.testName = name; });
    Strings sentences{
        "Saved " + fs::path(reply.path).lexically_proximate(parts_.workspace.projectFolder).string() + "."};
    if (!reply.secretsToSet.empty())
        sentences.push_back("It needs a password: select that step and press Edit, or set " +
                            joined(reply.secretsToSet, " and ") + ".");
    if (!reply.warning.empty())
        sentences.push_back(reply.warning);
    const std::string text = joined(sentences, " ");
    onExport_(text);
    parts_.person.showNotice(sentences.size() == 1 ? Notice::Kind::Good : Notice::Kind::Info, text);
}

void PaletteModel::addCheck(const wire::CheckOffer& offer) {
    using namespace std::chrono_literals;
    parts_.recordingTool.reopen(caller_);
    // A check of a menu entry holds on replay only if the steps that opened the menu are recorded too.
    parts_.person.flush(offer.check.target &&
                        WindowName::parse(offer.check.target->window).kind == WindowKind::Popup);
    Step step = expectStep(offer.check);
    if (offer.hover)
        step.action = steps::Hover{*offer.hover};
    // The check held a moment ago, so only a tooltip is worth a longer wait.
    const StepReply reply = parts_.stepTools.run(caller_, step, offer.hover ? 3s : 1s);
    parts_.person.moveOn(PickPurpose::None);
    if (reply.passed)
        parts_.person.dropSuggestion(offer.check);
    else
        parts_.person.showNotice(Notice::Kind::Error, "Not added: " + reply.message + ".");
}

void PaletteModel::restartApp() {
    Person& person = parts_.person;
    // Without the step, what follows would be recorded for an app that a replay does not have.
    parts_.recordingTool.reopen(caller_);
    person.flush();
    person.showNotice(Notice::Kind::Info, "Restarting the app…");
    const StepReply reply = parts_.stepTools.run(caller_, {steps::Restart()});
    if (!reply.passed)
        person.showNotice(Notice::Kind::Error, "The restart failed: " + reply.message + ".");
    else if (!reply.warnings.empty())
        person.showNotice(Notice::Kind::Info, "Restarted, with a warning: " + reply.warnings.front() + ".");
    else
        person.moveOn(PickPurpose::None);
}

void PaletteModel::storeSecret(const command::StoreSecret& secret) {
    parts_.secrets.store(secret.alias, secret.value);
    parts_.person.showNotice(Notice::Kind::Good, std::string("Kept in ") + usersFileName + ". In CI, set " +
                                                     Secrets::variableFor(secret.alias) + ".");
}

void PaletteModel::replay(bool ofRecording, const std::function<Notice()>& runTool) {
    // If the replay stops halfway, what the person does next would not follow from the last step.
    parts_.person.setRecording(false);
    Notice notice;
    {
        replayControl_.begin(ofRecording);
        const ScopeGuard ends([this] { replayControl_.end(); });
        notice = runTool();
    }
    parts_.person.showNotice(notice.kind, notice.text);
}

Notice PaletteModel::redo(const command::Redo& redo) {
    const std::size_t number = redo.from + 1;
    const RedoReply reply = parts_.recordingTool.run(caller_, recording_op::Redo{number, redo.seenRev});
    if (!reply.result.passed)
        return noticeOf(reply.result);
    return {Notice::Kind::Good, "Recording from step " + std::to_string(number) + ". Go on in the app."};
}

Notice PaletteModel::repair(const recording_op::Repair& op) {
    const RepairReply reply = parts_.recordingTool.run(caller_, op);
    update([&](OwnState& own) {
        own.repairsFor = reply.summary;
        own.repairs.clear();
        own.repairsAreWhole = reply.result.passed;
        if (!reply.applied)
            for (const RepairInfo& repair : reply.repairs)
                own.repairs.push_back(
                    {repair.n, repair.sentence, repair.judgement(), repair.confidence == Confidence::Sure});
    });
    const std::size_t count = reply.repairs.size();
    if (!reply.result.passed)
        return noticeOf(reply.result);
    if (count == 0)
        return {Notice::Kind::Good, "Every step passes as it is."};
    if (reply.applied)
        return {Notice::Kind::Good,
                "Repaired " + counted(count, "target") + ". Export the test to keep that."};
    if (reply.unsure > 0)
        return {Notice::Kind::Info,
                "Every check passes, but repair is not sure of " + counted(reply.unsure, "change") + "."};
    return {Notice::Kind::Good, "With " + counted(count, "change") + " every check passes."};
}

} // namespace reprise
