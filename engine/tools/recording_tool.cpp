#include "engine/log/history.h"
#include "engine/tools/recording_edits.h"
#include "engine/tools/recording_rewrites.h"
#include "engine/tools/tool.h"
#include "formats/text.h"

namespace reprise {
namespace {

constexpr std::int64_t pageSize = 500;

json::object summary(const Session& session, const Recording& recording) {
    return {{"recording", recording.id},
            {"state", recordingState(session, recording)},
            {"rev", recording.rev},
            {"count", recording.entries.size()}};
}

json::object summary(const Session& session) {
    return session.journal.read([&](const Recording& recording) { return summary(session, recording); });
}

Recording recordingAt(const Session& session, std::int64_t rev) {
    Recording past = fold(session.journal.events(), rev);
    if (past.rev != rev)
        throw badInput("there is no revision " + std::to_string(rev) + ": the recording is at rev " +
                       std::to_string(past.rev) + ".");
    return past;
}

json::object list(Session& session, const Caller& caller, const json::object& arguments) {
    const std::int64_t waitMs =
        flagAt(arguments, "wait") ? longestWaitMs : std::min(numberAt(arguments, "wait"), longestWaitMs);
    const bool done = session.waitUntil(caller, std::chrono::milliseconds(waitMs), [&] {
        return session.journal.read([&](const Recording& recording) {
            return (recording.id != 0 && !recording.open) ||
                   recording.rev != numberAt(arguments, "rev", recording.rev);
        });
    });
    const auto listing = [&](const Recording& recording) {
        json::object result = summary(session, recording);
        const auto first = static_cast<std::size_t>(numberAt(arguments, "from", 1) - 1);
        const auto most = static_cast<std::size_t>(std::max<std::int64_t>(
            0, numberAt(arguments, "to", numberAt(arguments, "from", 1) + pageSize - 1) -
                   numberAt(arguments, "from", 1) + 1));
        result["steps"] = listSteps(recording, first, most);
        if (first + most < recording.entries.size())
            result["next"] = first + most + 1;
        if (waitMs > 0 && !done)
            result["waiting"] = "The recording is still going on. Call again to wait longer.";
        return result;
    };
    return arguments.contains("at") ? listing(recordingAt(session, numberAt(arguments, "at")))
                                    : session.journal.read(listing);
}

json::object history(const Session& session) {
    json::object result = summary(session);
    json::array events = listHistory(session.journal.events());
    if (const auto extra = std::ssize(events) - pageSize; extra > 0) {
        events.erase(events.begin(), events.begin() + extra);
        result["earlier"] = extra;
    }
    result["events"] = std::move(events);
    return result;
}

json::object resetForRecording(Session& session, const Caller& caller) {
    const auto origin = session.journal.read([](const Recording& recording) { return recording.origin; });
    return session.resetApp(
        caller, origin.file.empty() ? fs::path() : dataFolderOf(session, origin.header, origin.folder));
}

/// Has the person's input join the recording, or stop joining it.
void arm(Session& session, bool wanted) {
    const bool armed = wanted && !session.turns.isLeased();
    session.person.flush();
    session.person.update([&](Person::State& state) {
        state.armed = armed && state.present;
        state.suggestions.clear();
    });
    // Once the probe has answered, it is listening.
    session.person.flush();
}

json::object start(Session& session, const Caller& caller, const json::object& arguments) {
    const auto turn = session.turns.take(caller, "recording start", false);
    if (flagAt(arguments, "reset"))
        session.requirePersonIdle(caller);
    session.person.flush();
    if (flagAt(arguments, "reset"))
        if (json::object reset = session.resetApp(caller); !flagAt(reset, "passed"))
            return reset;
    if (flagAt(arguments, "resume"))
        session.journal.resume(caller.actor);
    else
        session.journal.start(caller.actor);
    arm(session, true);
    return summary(session);
}

json::object play(Session& session, const Caller& caller, std::size_t first, std::size_t end, bool reset) {
    session.journal.read([&](const Recording& recording) {
        session.replayer.requireRunnable(recording.origin.header, recording.entries);
    });
    if (reset)
        if (json::object result = resetForRecording(session, caller); !flagAt(result, "passed"))
            return result;
    return session.replayer.replay(
        session.journal, caller.actor,
        {.first = first,
         .end = end,
         .manner = {.cancelled = caller.cancelled, .evidence = session.newEvidenceStem("replay")},
         .beforeStep = caller.beforeStep});
}

json::object replay(Session& session, const Caller& caller, const json::object& arguments) {
    const ReplayTurn turn(session, caller, "recording replay");
    const auto first = static_cast<std::size_t>(numberAt(arguments, "from", 1) - 1);
    const auto end = static_cast<std::size_t>(numberAt(arguments, "to", INT32_MAX));
    session.journal.read([&](const Recording& recording) {
        requireApplicable(recording, events::Edited{first, {}});
    });
    if (end <= first)
        throw badInput("'to' comes before 'from', so there is nothing to replay.");
    return play(session, caller, first, end, flagAt(arguments, "reset", first == 0));
}

json::object redo(Session& session, const Caller& caller, const json::object& arguments) {
    if (!arguments.contains("from"))
        throw badInput("missing field 'from': the first step to do anew.");
    json::object result;
    {
        const ReplayTurn turn(session, caller, "recording redo");
        const auto first = static_cast<std::size_t>(numberAt(arguments, "from") - 1);
        std::size_t count = 0;
        session.journal.edit(caller.actor, revisionIn(arguments), [&](const Recording& recording) {
            requireApplicable(recording, events::Inserted{first, {}});
            count = recording.entries.size();
            return events::Noted{"redo", {{"from", first + 1}}};
        });
        // Nothing is dropped unless the app has really been brought back to that point.
        result = play(session, caller, 0, first, true);
        if (!flagAt(result, "passed"))
            return result;
        if (first < count)
            session.journal.append(caller.actor, events::Deleted{first, count - first});
        session.journal.resume(caller.actor);
    }
    arm(session, true);
    mergeInto(result, summary(session));
    return result;
}

void change(Session& session, const Caller& caller, const json::object& arguments) {
    const std::string op = textAt(arguments, "op");
    if (op == "stop" || op == "load")
        arm(session, false);
    if (op == "stop") {
        session.journal.stop(caller.actor);
    } else if (op == "load" && arguments.contains("recording")) {
        session.journal.adopt(caller.actor, numberAt(arguments, "recording"));
    } else if (op == "load") {
        const events::Loaded loaded = session.withoutSecrets(testNamedBy(session, caller, arguments));
        session.journal.edit(caller.actor, revisionIn(arguments),
                             [&](const Recording&) { return Change(loaded); });
    } else if (op == "restore") {
        if (!arguments.contains("at"))
            throw badInput("missing field 'at': the revision to restore.");
        const Recording past = recordingAt(session, numberAt(arguments, "at"));
        session.journal.edit(caller.actor, revisionIn(arguments), [&](const Recording&) {
            return events::Restored{past.rev, past.entries};
        });
    } else {
        session.journal.edit(caller.actor, revisionIn(arguments), [&](const Recording& recording) {
            return editFor(arguments, recording, caller.actor, session.secrets);
        });
    }
}

Reply runRecordingTool(Session& session, const Caller& caller, const json::object& arguments) {
    const std::string op = textAt(arguments, "op", "list");
    if (op == "list")
        return list(session, caller, arguments);
    if (op == "history")
        return history(session);
    if (op == "start")
        return start(session, caller, arguments);
    if (op == "replay")
        return replay(session, caller, arguments);
    if (op == "redo")
        return redo(session, caller, arguments);
    const bool rewrites = op == "define" || op == "unlink" || op == "unique";
    json::object result;
    if (op == "repair") {
        result =
            repairRecording(session, caller, arguments, [&] { return resetForRecording(session, caller); });
    } else {
        if (session.turns.isReplaying())
            throw busy("steps are being replayed. Change the recording when that has ended.");
        session.turns.requireAllowed(caller);
        if (rewrites)
            result = rewriteRecording(session, caller, arguments);
        else
            change(session, caller, arguments);
    }
    mergeInto(result, summary(session));
    return result;
}

} // namespace

std::string recordingState(const Session& session, const Recording& recording) {
    return session.turns.isReplaying() ? "replaying"
           : recording.id == 0         ? "idle"
           : recording.open            ? "recording"
                                       : "stopped";
}

Tool recordingTool() {
    using namespace shapes;
    return {
        "recording",
        "The shared recording, which every step that passes joins until it is stopped. "
        "start [reset, resume]: a new one, or with resume go on with this one. stop. "
        "list [from, to, at, wait]. history. "
        "insert step|check [n]: before step n, or at the end; it is not run. "
        "edit n step|say: changes the given fields (null removes one); with an action it replaces the step. "
        "delete n [to]. move n to. group n to say. undo. restore at. "
        "replay [from, to, reset]. redo from: reset, replay the steps before it, drop the rest, record on. "
        "load name|path|test|recording. "
        "define n to say [name, params]: make a domain step; say is like \"Add {qty=2} pens\". "
        "unique n: typed text differs each run. unlink n: undo a link. "
        "repair [apply]: replay and propose new targets.",
        record({{"op", oneOf({"start", "stop", "list", "history", "insert", "edit", "delete", "move", "group",
                              "undo", "restore", "replay", "redo", "load", "define", "unique", "unlink",
                              "repair"})},
                {"n", either(text(), integer(1)), "A step from 1, or \"n.k\" for check k of step n"},
                {"rev", integer(), "A stale revision is refused"},
                {"step", anyObject()},
                {"check", anyObject()},
                {"say", text()},
                {"from", integer(1)},
                {"to", integer(1)},
                {"at", integer(), "A revision"},
                {"wait", either(flag(), integer()), "Up to 45 s, until it is stopped or is past rev"},
                {"reset", flag()},
                {"resume", flag()},
                {"apply", flag()},
                {"timeout", integer(0, 3'600'000)},
                {"params", mapOf(either(either(text(), number()), flag()))},
                {"name", text()},
                {"path", text()},
                {"test", anyObject()},
                {"recording", integer(1), "The id of one in the log"}}),
        false, runRecordingTool};
}

} // namespace reprise
