#include "engine/tools/session_tool.h"

#include "engine/base/version.h"
#include "engine/tools/live_options.h"
#include "engine/tools/recording_tool.h"
#include "engine/tools/session_arguments.h"
#include "engine/tools/session_info.h"

namespace reprise {
namespace {

struct ResetReply : StepResult {
    std::optional<bool> restarted;

    static void fields(auto& self, auto& field) {
        StepResult::fields(self, field);
        field("restarted", self.restarted);
    }
};

struct ReleasedReply {
    bool released = true;

    static void fields(auto& self, auto& field) { field("released", self.released); }
};

PersonActivity activityOf(const Person& person) {
    if (person.state().picking != PickPurpose::None)
        return PersonActivity::Picking;
    return person.isRecording() ? PersonActivity::Recording : PersonActivity::Idle;
}

SessionInfo sessionInfo(const SessionTool& tool, bool exactValues) {
    const RecordingSummary recording =
        tool.journal.read([&](const Recording& now) { return summaryOf(now, tool.turns); });
    SessionInfo info{.reprise = version(),
                     .app = tool.driver.appInfo(),
                     .fresh = tool.driver.isFresh(),
                     .runDir = tool.driver.variables().at("run.dir"),
                     .testsDir = tool.workspace.testsFolder.string(),
                     .recording = {recording},
                     .runId = tool.values.all().at("run.id"),
                     .values = tool.values.remembered(),
                     .lease = std::make_optional(tool.turns.describe()),
                     .unseen = tool.workspace.unseen,
                     .palette = tool.person.hasPalette(),
                     .input = tool.person.state().input};
    for (const PluginInfo& plugin : tool.driver.loadedPlugins())
        info.plugins.push_back({plugin});
    for (const auto& variable : tool.driver.variables())
        if (variable.first.starts_with(servicePrefix))
            info.values.insert(variable);
    const SecretMask mask = tool.secrets.mask();
    mask.apply(info.plugins);
    for (auto& value : info.values)
        if (!exactValues && mask.isRecognisableIn(value.second))
            value.second = mask.text(value.second);
    try {
        info.owners = tool.resources.owners();
    } catch (const Refusal& refusal) {
        info.ownersUnknown = refusal.what();
    }
    if (info.palette)
        info.person = activityOf(tool.person);
    if (const auto abandoned = tool.journal.abandoned())
        info.unfinished = UnfinishedRecording{abandoned->id, abandoned->steps,
                                              R"(Take it up with `recording` {"op":"load","recording":)" +
                                                  std::to_string(abandoned->id) + "}"};
    return info;
}

ResetReply resetSession(const SessionTool& tool, const Caller& caller) {
    const auto turn = tool.turns.take(caller, "reset", false);
    tool.person.requireIdle(caller);
    const StepResult result = tool.appReset.run(caller);
    if (!result.passed)
        return {result};
    tool.journal.start(caller.actor);
    return {result, tool.driver.isFresh()};
}

AppLease takeLease(const SessionTool& tool, const Caller& caller, const SessionArguments& arguments) {

    const std::string owner = arguments.owner.value_or("agent");
    requireName(owner, "an 'owner'");
    return tool.turns.lease(caller, owner, arguments.ttlMs.value_or(SessionArguments::usualTtlMs),
                            std::min(arguments.waitMs, longestWaitMs));
}

std::string leaseToken(const Caller& caller, const SessionArguments& arguments) {
    std::string token = arguments.token.value_or(caller.lease);
    if (token.empty())
        throw badInput("missing field 'token': the one that `lease` gave.");
    return token;
}

StepReply logIn(const SessionTool& tool, const Caller& caller, const SessionArguments& arguments) {
    if (!arguments.alias)
        throw badInput(std::string("missing field 'alias': whom to log in as, from ") + usersFileName + ".");
    return tool.stepTools.run(caller, {steps::Login{*arguments.alias}});
}

StepResult verifySession(const SessionTool& tool, const Caller& caller, const SessionArguments& arguments) {
    RunOptions options = liveOptions(caller, arguments.strictness, tool.workspace, tool.turns);
    const TestHeader header =
        tool.journal.read([](const Recording& recording) { return recording.origin.header; });
    options.handlers = handlersFor(header, tool.workspace.project.handlers);
    if (options.handlers.empty())
        return tool.replayer.verifyEnd(options);
    // Handlers act, which takes the turn.
    const auto turn = tool.turns.take(caller, "verify", false);
    options.caseValues = header.caseVariables();
    StepResult result = tool.replayer.verifyEnd(options);
    failIfSoftChecksFailed(result);
    return result;
}

Reply runSessionOp(const SessionTool& tool, const Caller& caller, const SessionArguments& arguments) {
    switch (arguments.op) {
    case SessionArguments::Op::Reset:
        return replyOf(resetSession(tool, caller));
    case SessionArguments::Op::Lease:
        return replyOf(takeLease(tool, caller, arguments));
    case SessionArguments::Op::Renew:
        return replyOf(tool.turns.renew(leaseToken(caller, arguments), arguments.ttlMs));
    case SessionArguments::Op::Release:
        tool.turns.release(leaseToken(caller, arguments));
        return replyOf(ReleasedReply());
    case SessionArguments::Op::Login:
        return replyOf(logIn(tool, caller, arguments));
    case SessionArguments::Op::Verify:
        return replyOf(verifySession(tool, caller, arguments));
    case SessionArguments::Op::Info:
        break;
    }
    return replyOf(sessionInfo(tool, arguments.exactValues));
}

} // namespace

const ToolDefinitions<SessionTool>& SessionTool::definitions() {
    static const ToolDefinitions<SessionTool> all{defineTool(
        {"session", "info (default). reset: close popups and dialogs (restart "
                    "under --fresh) and start a new recording. lease: have the app alone; pass its token as "
                    "_lease in every call. login alias. verify: no crash, no stray dialog."},
        runSessionOp)};
    return all;
}

} // namespace reprise
