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
    result["runId"] = session.steps.values.all().at("run.id");
    json::object& values = result["values"].emplace_object();
    for (const auto& [name, value] : session.steps.values.remembered())
        values[name] = value;
    json::array plugins = session.driver.plugins();
    for (auto& plugin : plugins) {
        for (const char* listedByVocabulary : {"steps", "hooks"})
            plugin.as_object().erase(listedByVocabulary);
        session.secrets.redactResult(plugin.as_object());
    }
    result["plugins"] = std::move(plugins);
    result["lease"] = session.turns.describe();
    try {
        result["owners"] = session.resources.owners();
    } catch (const Refusal& refusal) {
        result["ownersUnknown"] = refusal.what();
    }
    const Person::State person = session.person.state();
    result["palette"] = person.present;
    if (person.present)
        result["person"] = !person.picking.empty()        ? "picking"
                           : session.person.isRecording() ? "recording"
                                                          : "idle";
    if (const auto left = session.journal.abandoned())
        result["unfinished"] = json::object{
            {"recording", left->id},
            {"steps", left->steps},
            {"hint",
             "Take it up with `recording` {\"op\":\"load\",\"recording\":" + std::to_string(left->id) + "}"}};
    return result;
}

Reply runSessionTool(Session& session, const Caller& caller, const json::object& arguments) {
    constexpr std::int64_t usualTtlMs = 120'000;
    const std::string op = textAt(arguments, "op", "info");
    const std::string token = textAt(arguments, "token", caller.lease);
    if (op == "info")
        return info(session);
    if (op == "lease") {
        const std::string owner = textAt(arguments, "owner", "agent");
        requireName(owner, "an 'owner'");
        return session.turns.lease(caller, owner, numberAt(arguments, "ttlMs", usualTtlMs),
                                   std::min(numberAt(arguments, "waitMs"), longestWaitMs));
    }
    if (op == "login") {
        if (!arguments.contains("alias"))
            throw badInput("missing field 'alias': whom to log in as, from .reprise/users.json.");
        const auto turn = session.turns.take(caller, "login", false);
        return session.perform(caller, conformStep({{"action", "login"}, {"alias", arguments.at("alias")}}));
    }
    if (op == "verify")
        return session.replayer.verifyEnd(caller.cancelled);
    if (op != "reset" && token.empty())
        throw badInput("missing field 'token': the one that `lease` gave.");
    if (op == "renew")
        return session.turns.renew(
            token, arguments.contains("ttlMs") ? std::optional(numberAt(arguments, "ttlMs")) : std::nullopt);
    if (op == "release") {
        session.turns.release(token);
        return json::object{{"released", true}};
    }
    const auto turn = session.turns.take(caller, "reset", false);
    session.requirePersonIdle(caller);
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
            "under --fresh) and start a new recording. lease: have the app to yourself; pass its token as "
            "_lease in every call. renew, release. login: as alias. verify: no crash, no stray dialog.",
            record({{"op", oneOf({"info", "reset", "lease", "renew", "release", "login", "verify"})},
                    {"alias", text()},
                    {"owner", text()},
                    {"ttlMs", integer(1), "With no call; default 120000"},
                    {"waitMs", integer(), "Wait in line, up to 45 s"},
                    {"token", text()}}),
            false, runSessionTool};
}

} // namespace reprise
