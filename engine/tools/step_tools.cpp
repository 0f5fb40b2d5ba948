#include "engine/tools/step_tools.h"

#include "engine/os/random.h"
#include "engine/tools/live_options.h"

namespace reprise {
namespace {

struct DoActionArguments {
    Step action;
    /// For a program that goes on with the value that a `remember` step gives.
    bool exactValue = false;
    StrictArguments strictness;

    static void fields(auto& self, auto& field) {
        field("action", self.action,
              {.about = R"({"action":TOOL, …its arguments}, with optional "checks":[expect arguments])"});
        field("exactValue", self.exactValue, unlessEmpty);
        field(flattened, self.strictness);
    }
};

struct BatchArguments {
    std::vector<Step> steps;

    static void fields(auto& self, auto& field) {
        field("steps", self.steps, {.about = "Each as in do_action", .fewestItems = 1});
    }
};

struct BatchReply {
    std::vector<StepReply> results;

    /// The step that has ended the batch, or else the first with a soft check that failed. Null if all
    /// passed.
    const StepReply* failure() const {
        if (!results.empty() && !results.back().passed && !results.back().failedOnlySoftly())
            return &results.back();
        const auto first = std::ranges::find(results, false, &StepReply::passed);
        return first == results.end() ? nullptr : &*first;
    }

    static void fields(auto& self, auto& field) {
        const StepReply* failure = self.failure();
        const bool passed = failure == nullptr;
        field("passed", passed);
        if (failure) {
            const std::size_t failedStep = failure - self.results.data() + 1;
            field("step", failedStep);
            field("reason", failure->reason);
            field("message", failure->message);
        }
        field("results", self.results);
    }
};

/// A check that is made during a replay, or by someone who does not hold the lease, says nothing about the
/// recording's last step.
bool belongsInRecording(const StepOutcome& outcome, Turns& turns, const Caller& caller) {
    return outcome.recordable && !turns.isReplaying() && (outcome.step.acts() || !turns.whyNot(caller));
}

/// What a `remember` step has just read, with no mask.
std::optional<std::string> valueRememberedBy(const Step& step, const StepResult& result,
                                             const StepTools& tools) {
    const auto* remember = step.as<steps::Remember>();
    if (!remember || !result.value)
        return std::nullopt;
    const Variables values = tools.steps.values().remembered();
    const auto found = values.find(remember->name);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

/// Without the refs, which mean nothing in the log.
Strings effectsIn(const StepResult& result) {
    Strings effects = result.changed.value_or(Strings());
    for (std::string& line : effects)
        if (line.starts_with('+') || line.starts_with('~'))
            line.erase(std::min(line.rfind(" ["), line.size()));
    return effects;
}

/// Has the step join the recording, or else logs a note of it.
StepReply logOutcome(const StepTools& tools, const Caller& caller, StepOutcome outcome) {
    const bool acts = outcome.step.acts();
    StepReply reply{outcome.result};
    try {
        std::optional<Linker::Joined> joined;
        if (belongsInRecording(outcome, tools.turns, caller))
            joined = tools.recorder.record({.step = outcome.step,
                                            .author = caller.actor,
                                            .leavesDialog = outcome.result.pending.has_value(),
                                            .plugins = std::move(outcome.plugins),
                                            .fingerprints = std::move(outcome.fingerprints),
                                            .effects = effectsIn(outcome.result)});
        if (joined)
            return {std::move(outcome.result), StepInReply{joined->step}, joined->place.written(),
                    joined->linked};

        events::Unrecorded note{std::move(outcome.step), outcome.result.brief()};
        note.result.delivered = outcome.result.delivered;
        tools.steps.mask().apply(note.step);
        if (!acts)
            tools.journal.append(caller.actor, note);
        else if (const auto fault = tools.journal.note(caller.actor, std::move(note)))
            failAsUnlogged(reply, *fault, outcome.delivered);
    } catch (const Refusal& refusal) {
        // A refusal would tell the caller that nothing has happened.
        if (!acts)
            throw;
        failAsUnlogged(reply, refusal, outcome.delivered);
    }
    return reply;
}

/// The checks that a further one would join in the recording's last step, with their values filled in.
std::vector<Check> checksOfLastStep(const StepTools& tools) {
    // Any older one was looked at again as each of these joined.
    static constexpr std::size_t most = 16;
    std::vector<Check> checks = tools.journal.read([](const Recording& recording) {
        if (!recording.open || recording.stepsSoFar().empty())
            return std::vector<Check>();
        const std::span all(recording.stepsSoFar().back().step.checks);
        return checksToHoldTogether(all.last(std::min(all.size(), most)));
    });
    try {
        return tools.steps.withValues(std::move(checks));
    } catch (const Refusal&) {
        // One of them uses a value that this run does not have.
        return {};
    }
}

/// The caller has the turn, if the step acts. Handlers act too, so they fire only for one who has it.
StepReply runAndRecord(const StepTools& tools, const Caller& caller, bool hasTurn, const Step& step,
                       std::chrono::milliseconds timeout, const StrictArguments& strictness = {}) {
    // The person's unfinished gesture comes first. The probe ends it before any step, but the host's own
    // check never reaches the probe.
    if (!step.acts() && step.checks.front().isOutsideApp())
        tools.person.flush();
    if (step.acts())
        tools.journal.requireWritable();
    RunOptions options = liveOptions(caller, strictness, tools.workspace, tools.turns);
    options.describe = true;
    tools.journal.read([&](const Recording& recording) {
        options.caseValues = recording.origin.header.caseVariables();
        if (recording.id != 0 && !recording.open)
            options.sourceTexts = recording.origin.header.sourceTexts;
        if (hasTurn)
            options.handlers = handlersFor(recording.origin.header, tools.workspace.project.handlers);
    });
    options.defaultTimeout = timeout;
    options.evidence = tools.workspace.evidenceFolder / ("check-" + randomHex(4));
    if (step.soleCheck())
        options.earlierChecks = checksOfLastStep(tools);
    StepOutcome outcome = tools.steps.run(step, options);
    if (!step.soleCheck())
        nameFailedCheck(outcome, tools.steps.mask().applied(step), std::nullopt);

    StepReply reply = logOutcome(tools, caller, std::move(outcome));
    tools.appNotes.noteErrors(reply.errors);
    // A secret inside a longer word, as 1234 is in A-12345, is there by chance.
    if (const auto value = valueRememberedBy(step, reply, tools);
        value && !tools.steps.mask().isRecognisableIn(*value))
        reply.value = value;
    return reply;
}

StepReply doAction(const StepTools& tools, const Caller& caller, const DoActionArguments& arguments) {
    StepReply reply = tools.run(caller, arguments.action, defaultTimeout, arguments.strictness);
    if (const auto value = valueRememberedBy(arguments.action, reply, tools); value && arguments.exactValue)
        reply.value = value;
    return reply;
}

BatchReply batch(const StepTools& tools, const Caller& caller, const BatchArguments& arguments) {
    for (const Step& step : arguments.steps)
        tools.steps.requireRunnable(step);
    const auto turn = tools.turns.take(caller, "batch", false);
    BatchReply reply;
    for (const Step& step : arguments.steps) {
        try {
            if (isCancelled(caller.cancelled))
                throw callerGaveUp();
            reply.results.push_back(runAndRecord(tools, caller, true, step, defaultTimeout));
        } catch (const Refusal& refusal) {
            // The steps before this one have happened, so the caller gets their results and not a refusal.
            if (reply.results.empty())
                throw;
            reply.results.push_back({failedResult(refusal)});
        }
        if (!reply.results.back().passed)
            break;
        failIfSoftChecksFailed(reply.results.back());
    }
    return reply;
}

ToolDefinition<StepTools> toolForKind(const StepKind& kind) {
    return {{.name = kind.name,
             .about = kind.about,
             .makeSchema = [kind] { return stepSchemasNamed(kind.name).arguments; }},
            [kind](const StepTools& tools, const Caller& caller, const json::value& given) {
                return replyOf(
                    tools.run(caller, parseStepArguments(stepSchemasNamed(kind.name), given.as_object())));
            }};
}

} // namespace

StepReply StepTools::run(const Caller& caller, const Step& step, std::chrono::milliseconds timeout,
                         const StrictArguments& strictness) const {
    // A check only looks, so it needs no turn, and may wait while others act.
    const auto hasHandlers = [this](const Recording& recording) {
        return !recording.origin.header.handlers.empty() || !workspace.project.handlers.empty();
    };
    StepReply reply;
    if (step.acts() || (journal.read(hasHandlers) && turns.isFree() && !turns.whyNot(caller))) {
        const auto turn = turns.take(caller, step.kind().name, false);
        reply = runAndRecord(*this, caller, true, step, timeout, strictness);
    } else {
        reply = runAndRecord(*this, caller, false, step, timeout, strictness);
    }
    failIfSoftChecksFailed(reply);
    return reply;
}

const ToolDefinitions<StepTools>& StepTools::definitions() {
    static const auto all = [] {
        ToolDefinitions<StepTools> list;
        for (const StepKind& kind : stepKinds())
            if (kind.isTool)
                list.push_back(toolForKind(kind));
        list.push_back(defineTool({"do_action", "Run one step with its checks."}, doAction));
        list.push_back(defineTool({"batch", "Run steps up to the first failure."}, batch));
        return list;
    }();
    return all;
}

} // namespace reprise
