// The ops of the `recording` tool that replay steps.
#include "engine/repair/logged_effects.h"
#include "engine/repair/patch.h"
#include "engine/repair/repairer.h"
#include "engine/tools/recording_tool.h"
#include "engine/tools/replay_turn.h"

namespace reprise {

namespace {

/// A recording that came from no file is exported as version 2, so the person gets that verdict. An agent's
/// replay of it is a live call.
RunOptions optionsForRecording(RunOptions options, const Recording& recording, const Workspace& workspace,
                               const Caller& caller) {
    TestHeader header = recording.origin.header;
    if (!header.version && recording.origin.file.empty() && caller.actor == Actor::Person)
        header.version = firstStrictVersion;
    options.allow = workspace.project.allow;
    options.handlers = workspace.project.handlers;
    std::ranges::copy(patternsToAllow(recording), std::back_inserter(options.allow));
    return optionsForTest(std::move(options), header, recording.entries);
}

/// Steps that were loaded from a file have left their effects with the recording that it was exported from.
std::vector<Entry> entriesWithEffects(const Recording& recording) {
    if (recording.origin.file.empty())
        return recording.entries;
    EventLog log;
    return LoggedEffects(log).addTo(recording.entries, recording.origin.file);
}

} // namespace

StepResult RecordingTool::resetApp(const Caller& caller) const {
    const auto origin = journal.read([](const Recording& recording) { return recording.origin; });
    return appReset.run(caller,
                        origin.file.empty() ? AppSeed() : appReset.seedFor(origin.header, origin.folder));
}

RunResult RecordingTool::replay(const Caller& caller, std::size_t first, std::size_t end, bool reset) const {
    journal.read([&](const Recording& recording) {
        replayer.requireRunnable(recording.origin.header, recording.entries);
    });
    if (const StepResult result = reset ? resetApp(caller) : StepResult(); !result.passed)
        return result;
    if (!reset)
        replayer.dropErrors();
    const RunOptions options = journal.read([&](const Recording& recording) {
        return optionsForRecording({.cancelled = caller.cancelled,
                                    .defaultTimeout = workspace.project.stepTimeout.value_or(defaultTimeout),
                                    .evidence = workspace.newEvidenceStem("replay")},
                                   recording, workspace, caller);
    });
    return replayer.replay(journal, caller.actor,
                           {.first = first,
                            .end = end,
                            .verifiesEnd = options.strictness.strict && end == SIZE_MAX,
                            .options = options,
                            .beforeStep = caller.beforeStep,
                            .onProgress = caller.onProgress});
}

RunResult RecordingTool::run(const Caller& caller, const recording_op::Replay& op) const {
    const ReplayTurn turn(turns, person, caller, "recording replay");
    const std::size_t first = op.from - 1;
    const std::size_t end = op.to.value_or(SIZE_MAX);
    journal.read([&](const Recording& recording) { requireStep(recording, first); });
    if (end <= first)
        throw badInput("'to' comes before 'from', so there is nothing to replay.");
    return replay(caller, first, end, op.reset.value_or(first == 0));
}

RedoReply RecordingTool::run(const Caller& caller, const recording_op::Redo& op) const {
    if (!op.from)
        throw badInput("missing field 'from': the first step to do anew.");
    const std::size_t first = *op.from - 1;
    RunResult result;
    {
        const ReplayTurn turn(turns, person, caller, "recording redo");
        std::size_t count = 0;
        journal.edit(caller.actor, op.rev, [&](const Recording& recording) {
            requireApplicable(recording, events::Inserted{first, {}});
            count = recording.entries.size();
            return events::RedoStarted{first + 1};
        });
        // No step is dropped unless the app has really been brought back to that point.
        result = replay(caller, 0, first, true);
        if (!result.passed)
            return {result};
        if (first < count && !op.keep)
            journal.append(caller.actor, events::Deleted{first, count - first});
        journal.resume(caller.actor, op.keep ? std::optional(first) : std::nullopt);
    }
    recordPerson();
    return {result, summary()};
}

RepairReply RecordingTool::run(const Caller& caller, const recording_op::Repair& op) const {
    RepairReply reply;
    {
        const ReplayTurn turn(turns, person, caller, "recording repair");
        person.requireIdle(caller);
        const Recording recording = journal.read([](const Recording& now) {
            return Recording{.id = now.id,
                             .rev = now.rev,
                             .origin = now.origin,
                             .entries = now.entries,
                             .appErrors = now.appErrors};
        });
        if (recording.entries.empty())
            throw badInput("the recording has no steps to repair. Load a test first.");

        // Accepting applies the proposal that was shown, and does not work out a new one.
        if (!op.apply || !proposed || proposed->recording != recording.id || proposed->rev != recording.rev) {
            replayer.requireRunnable(recording.origin.header, recording.entries);
            const std::vector<Entry> entries = entriesWithEffects(recording);
            const auto onAppOf = [&](const TestHeader& ofCase, const WorkOnApp& work) {
                RunOptions options =
                    optionsForRecording({.cancelled = caller.cancelled, .defaultTimeout = op.timeout},
                                        recording, workspace, caller);
                options.caseValues = ofCase.caseVariables();
                work({entries, steps, replayer, [&] { return resetApp(caller); }, options});
            };
            proposed =
                ProposedRepair{recording.id, recording.rev, proposeRepairs(recording.origin.header, onAppOf)};
        }
        const Proposal& proposal = proposed->proposal;
        reply = {proposal.result, describeRepairs(proposal),
                 op.apply && proposal.mayBeApplied(op.acceptUnsure)};
        if (proposal.repairsTest())
            reply.unsure = proposal.countUnsure();
        if (op.apply && proposal.repairsTest() && !reply.applied)
            reply.result.fail(Reason::Unproved,
                              "nothing was applied, because repair is not sure of " +
                                  counted(reply.unsure, "change") +
                                  R"(. Read the evidence, and if they are right, send "acceptUnsure":true)");
        if (reply.applied) {
            const std::vector<Patch> patches = patchesFor(proposal);
            journal.edit(caller.actor, op.rev.value_or(recording.rev), [&](const Recording&) {
                std::ranges::for_each(patches, applyPatch);
                return repairEvent(recording.entries, proposal);
            });
        }
    }
    // Taken after the turn, so that its state is not "replaying".
    reply.summary = summary();
    return reply;
}

} // namespace reprise
