#include "engine/tools/recording_tool.h"

#include "engine/tools/recording_pages.h"
#include "engine/tools/test_runner.h"

namespace reprise {
namespace {

RecordingState stateOf(const Recording& recording, const Turns& turns) {
    if (turns.isReplaying())
        return RecordingState::Replaying;
    if (recording.id == 0)
        return RecordingState::Idle;
    return recording.open ? RecordingState::Recording : RecordingState::Stopped;
}

std::chrono::milliseconds waitTimeOf(const recording_op::List& op) {
    if (const auto* milliseconds = std::get_if<std::int64_t>(&op.wait))
        return std::min(std::chrono::milliseconds(*milliseconds), longestWait);
    return std::get<bool>(op.wait) ? longestWait : std::chrono::milliseconds(0);
}

Reply runRecordingOp(const RecordingTool& tool, const Caller& caller, const json::value& arguments) {
    return std::visit([&](const auto& op) { return replyOf(tool.run(caller, op)); },
                      recording_op::decode(arguments));
}

} // namespace

RecordingSummary summaryOf(const Recording& recording, const Turns& turns) {
    return {recording.id, stateOf(recording, turns), recording.rev, recording.entries.size()};
}

RecordingSummary RecordingTool::summary() const {
    return journal.read([&](const Recording& recording) { return summaryOf(recording, turns); });
}

Recording RecordingTool::recordingAt(std::int64_t rev) const {
    Recording past = fold(journal.events(), rev);
    if (past.rev != rev)
        throw badInput("there is no revision " + std::to_string(rev) + ": the recording is at rev " +
                       std::to_string(past.rev) + ".");
    return past;
}

void RecordingTool::requireEditable(const Caller& caller) const {
    if (turns.isReplaying())
        throw busy("steps are being replayed. Change the recording when that has ended.");
    turns.requireAllowed(caller);
}

void RecordingTool::recordPerson() const {
    person.setRecording(!turns.isLeased());
}

std::string RecordingTool::whyNoPerson() const {
    if (!workspace.unseen.empty())
        return workspace.unseen;
    return person.hasPalette() ? "" : "There is no palette, so no person can show steps or press Done.";
}

StartReply RecordingTool::run(const Caller& caller, const recording_op::Start& op) const {
    const auto turn = turns.take(caller, "recording start", false);
    if (op.reset) {
        person.requireIdle(caller);
        if (const StepResult reset = appReset.run(caller); !reset.passed)
            return reset;
    }
    person.flush();
    if (op.resume)
        journal.resume(caller.actor);
    else
        journal.start(caller.actor);
    appNotes.noteStartupErrors();
    recordPerson();
    return StartedReply{summary(), whyNoPerson()};
}

RecordingSummary RecordingTool::run(const Caller& caller, const recording_op::Stop& /*op*/) const {
    requireEditable(caller);
    person.setRecording(false);
    appNotes.noteEnd();
    journal.stop(caller.actor);
    return summary();
}

void RecordingTool::reopen(const Caller& caller) const {
    requireEditable(caller);
    journal.resume(caller.actor);
}

ListReply RecordingTool::run(const Caller& caller, const recording_op::List& op) const {
    const auto hasMovedOn = [&](const Recording& recording) {
        const bool stopped = recording.id != 0 && !recording.open;
        return stopped || recording.rev != op.rev.value_or(recording.rev);
    };
    const std::chrono::milliseconds wait = waitTimeOf(op);
    const bool waitedInVain = wait.count() > 0 && !changes.waitUntil(wait, caller.cancelled, [&] {
        return journal.read(hasMovedOn);
    });

    const auto list = [&](const Recording& recording) {
        return ListReply{summaryOf(recording, turns), pageOfSteps(recording, op)};
    };
    const std::string noPerson = whyNoPerson();
    const std::lock_guard lock(listing);
    ListReply reply = op.at ? list(recordingAt(*op.at)) : journal.read(list);
    if (waitedInVain)
        reply.waiting = "The recording is still going on. " +
                        (noPerson.empty() ? "Call again to wait longer." : noPerson);
    return reply;
}

HistoryReply RecordingTool::run(const Caller& /*caller*/, const recording_op::History& op) const {
    const std::lock_guard lock(listing);
    HistoryReply reply = pageOfHistory(listHistory(journal.events()), op);
    reply.summary = summary();
    return reply;
}

RecordingSummary RecordingTool::run(const Caller& caller, const StepEdit& op) const {
    requireEditable(caller);
    // A step opens a recording by itself, and settings may come before the first.
    if (std::holds_alternative<recording_op::Set>(op) && summary().id == 0)
        journal.start(caller.actor);
    journal.edit(caller.actor, seenRevision(op),
                 [&](const Recording& recording) { return changeFor(op, recording, caller.actor, secrets); });
    return summary();
}

RecordingSummary RecordingTool::run(const Caller& caller, const recording_op::Restore& op) const {
    requireEditable(caller);
    if (!op.at)
        throw badInput("missing field 'at': the revision to restore.");
    const Recording past = recordingAt(*op.at);
    journal.edit(caller.actor, op.rev, [&](const Recording&) {
        return events::Restored{past.rev, past.entries};
    });
    return summary();
}

RecordingSummary RecordingTool::run(const Caller& caller, const recording_op::Load& op) const {
    requireEditable(caller);
    person.setRecording(false);
    if (op.recording) {
        journal.adopt(caller.actor, *op.recording);
    } else {
        const events::Loaded loaded = withoutSecrets(loadTest(op.source, workspace, caller.actor), secrets);
        journal.edit(caller.actor, op.rev, [&](const Recording&) { return Change(loaded); });
    }
    return summary();
}

const ToolDefinitions<RecordingTool>& RecordingTool::definitions() {
    constexpr const char* about =
        "The shared recording, which passing steps join. "
        "start [reset, resume]. list [from, to, at, wait]. "
        "insert step|check [n]: before n, or last; not run. "
        "edit n step|say: sets fields (null removes); an action replaces it. "
        "delete n [to]. move n to. group n to say. restore at. "
        "replay [from, to, reset]. redo from [keep]: reset, replay up to it, record there. "
        "load name|path|test|recording. "
        "set settings: handlers, cases, tags, skip… "
        "define n to say [name, params]: a domain step, as \"Add {qty=2} pens\". "
        "unique n: text differs each run. unlink n. "
        "repair [apply]. "
        "prove [accept]: verify; propose checks.";
    static const ToolDefinitions<RecordingTool> all{
        {{.name = "recording", .about = about, .makeSchema = recording_op::schema}, runRecordingOp}};
    return all;
}

} // namespace reprise
