// The op of the `recording` tool that proves the recording.
#include "engine/prove/prover.h"
#include "engine/run/test_store.h"
#include "engine/tools/proof_bench.h"
#include "engine/tools/recording_tool.h"

namespace reprise {

ProveReply RecordingTool::proveAndHeal(const Caller& caller, const recording_op::Prove& op) const {
    const std::vector<Event> events = journal.events();
    const Recording recording = fold(events);
    if (recording.entries.empty())
        throw badInput("the recording has no steps to prove. Record some, or load a test.");
    replayer.requireRunnable(recording.origin.header, recording.entries);
    const Recording::Origin& origin = recording.origin;
    const AppSeed seed = origin.file.empty() ? AppSeed() : appReset.seedFor(origin.header, origin.folder);
    ProofBench bench =
        benchFor(plannedForHost({.test = testOfRecording(recording)}, workspace, seed), caller.cancelled);
    if (caller.onProgress)
        bench.onProgress = caller.onProgress;
    EventLog log;
    auto [proof, healings] =
        prove(stepsOfRecording(events, log),
              {op.budget.value_or(defaultProofBudget), op.ignoreShown,
               recording.origin.header.cases.size() > 1, workspace.newEvidenceStem("proof")},
              bench);
    if (proof.difference && !appReset.restarts())
        proof.result.details.emplace_back(
            "The replay had a fresh home, and this app has not. Record with --fresh.");
    if (proof.result.reason == Reason::NoApp)
        proof.result.details.emplace_back(
            "A proof starts a second copy of the app. If the app allows only one, export the test, close the "
            "app, and run `reprise prove`.");

    if (const RecordingSummary now = summary(); now.id != recording.id || now.rev != recording.rev)
        throw conflict("the recording was changed while it was being proved. Prove it again.");
    std::int64_t rev = recording.rev;
    for (const Healing& healing : healings)
        rev = journal.edit(caller.actor, rev,
                           [&](const Recording& now) { return healingEvent(now.entries, healing); });
    journal.append(caller.actor, events::ProofEnded{proof.result.brief()});
    return {std::move(proof), {.id = recording.id, .rev = rev}};
}

ProveReply RecordingTool::run(const Caller& caller, const recording_op::Prove& op) const {
    const std::unique_lock lock(proving, std::try_to_lock);
    if (!lock)
        throw busy("the recording is being proved. Try again when that has ended.");
    requireEditable(caller);
    person.flush();
    appNotes.noteEnd();
    const RecordingSummary seen = summary();
    if (op.rev && *op.rev != seen.rev)
        throw conflict("the recording is at rev " + std::to_string(seen.rev) + ". " + staleRevisionAdvice);

    const auto* numbers = std::get_if<std::vector<std::size_t>>(&op.accept);
    const bool accepts = numbers ? !numbers->empty() : std::get<bool>(op.accept);
    const bool isCurrent = proved && proved->summary.id == seen.id && proved->summary.rev == seen.rev;
    // Numbers from another proof could stand for other checks.
    if (accepts && numbers && !isCurrent)
        throw conflict(
            "the recording has not been proved as it is now. Prove it, and choose among those proposals.");
    ProveReply reply = accepts && isCurrent ? *proved : proveAndHeal(caller, op);
    proved = reply;

    const std::vector<ProposedCheck> accepted =
        accepts ? acceptProposals(reply.proof, numbers ? *numbers : std::vector<std::size_t>())
                : std::vector<ProposedCheck>();
    if (!accepted.empty())
        reply.summary.rev = journal.edit(caller.actor, reply.summary.rev, [&](const Recording& now) {
            return acceptanceEvent(now.entries, accepted);
        });
    proved = reply;
    reply.summary = summary();
    return reply;
}

} // namespace reprise
