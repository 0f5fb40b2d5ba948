// What each of the palette's commands does.
#include "engine/host/palette_model.h"
#include "engine/host/palette_view.h"
#include "formats/base/text.h"

namespace reprise {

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
                          [&](const command::ListTests&) { listTests(); },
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
                const Notice saved = exportAs(given.name, exportFormatFor(given.name, given.format));
                person.showNotice(saved.kind, saved.text);
            },
            [&](const command::AddCheck& given) { checkAdder().add(given.offer); },
            [&](const command::Answer& given) { person.answer({.text = given.text, .element = pointedAt}); },
            [&](const command::Decline&) { person.answer({.declined = true}); },
            [&](const command::StoreSecret& given) { storeSecret(given); },
            [&](const command::Replay& given) {
                const recording_op::Replay op{.from = given.from.value_or(0) + 1, .reset = !given.from};
                replay(true, [&] { return noticeOf(parts_.recordingTool.run(caller_, op)); });
            },
            [&](const command::Redo& given) { replay(true, [&] { return redo(given); }); },
            [&](const command::AcceptShown& given) { acceptShown(given); },
            [&](const command::OpenTrace& given) { openTrace(given.run); },
            [&](const command::Prove& given) { prove(given); },
            [&](const command::AcceptProposals& given) { acceptProposals(given); },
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
            [&](const command::RestartApp&) { restartApp(); },
            [&](const command::Quit&) { quit_ = true; }},
        command);
}

void PaletteModel::listResources() {
    const std::vector<ResourceInfo> resources = parts_.resources.list();
    update([&](OwnState& own) { own.resources = shownResources(resources); });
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
    staysForProof_ = provesAfterDone_ && !isEmpty;
    // Export before stopping, so that an agent that waits for Done finds the file.
    std::optional<Notice> exported;
    if (!isEmpty && !name.empty())
        needsName = !attempt([&] { exported = exportAs(name, exportFormatFor(name)); });
    parts_.recordingTool.run(caller_, recording_op::Stop());
    // Only now, because a run of the test is refused while the person records.
    if (exported)
        parts_.person.showNotice(exported->kind, exported->text);
    update([&](OwnState& own) {
        own.donePressed = true;
        own.nameRequests += needsName ? 1 : 0;
    });
    if (isEmpty)
        parts_.person.showNotice(Notice::Kind::Info, "Nothing was recorded. Press Record, then use the app.");
    else if (provesAfterDone_)
        prove({});
}

Notice PaletteModel::exportAs(const std::string& name, ExportFormat format) {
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
    tell_(text);
    return {sentences.size() == 1 ? Notice::Kind::Good : Notice::Kind::Info, text};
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

} // namespace reprise
