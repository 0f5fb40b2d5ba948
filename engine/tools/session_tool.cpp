#include "engine/tools/tool.h"
#include "engine/version.h"

namespace reprise {
namespace {

json::object info(Session& session) {
    json::object result{{"reprise", version()},
                        {"app", session.driver.info()},
                        {"fresh", session.driver.isFresh()},
                        {"runDir", session.driver.variables().at("run.dir")},
                        {"testsDir", session.options.testsFolder.string()}};
    result["recording"] = session.journal.read([&](const Recording& recording) {
        return json::object{{"id", recording.id},
                            {"state", recordingState(session, recording)},
                            {"rev", recording.rev},
                            {"steps", recording.entries.size()}};
    });
    const Person::State person = session.person.state();
    result["palette"] = person.present;
    if (person.present)
        result["person"] = !person.picking.empty()        ? "picking"
                           : session.person.isRecording() ? "recording"
                                                          : "idle";
    if (const auto left = session.journal.abandoned())
        result["unfinished"] = json::object{
            {"recording", left->id},
            {"steps", left->entries.size()},
            {"hint",
             "Take it up with `recording` {\"op\":\"load\",\"recording\":" + std::to_string(left->id) + "}"}};
    return result;
}

Reply run(Session& session, const Caller& caller, const json::object& arguments) {
    if (textAt(arguments, "op", "info") == "info")
        return info(session);
    const auto turn = session.turns.take(caller.actor, "reset", false);
    json::object result = session.resetApp(caller);
    if (flagAt(result, "passed"))
        session.journal.start(caller.actor);
    return result;
}

} // namespace

Tool sessionTool() {
    using namespace shapes;
    return {"session",
            "info (default): the app and the recording. reset: close popups and dialogs (restart the app "
            "under --fresh) and start a new recording.",
            record({{"op", oneOf({"info", "reset"})}}), false, run};
}

} // namespace reprise
