#pragma once

#include "engine/base/change_signal.h"
#include "engine/record/app_notes.h"
#include "engine/run/replay.h"
#include "engine/tools/app_reset.h"
#include "engine/tools/recording_edits.h"
#include "engine/tools/recording_replies.h"
#include "engine/tools/tool.h"

namespace reprise {

/// The `recording` tool, with one `run` for each op. Every one may throw Refusal.
struct RecordingTool {
    /// A repair that was shown, and may be accepted while the recording stays at that revision.
    struct ProposedRepair {
        std::int64_t recording = 0;
        std::int64_t rev = 0;
        Proposal proposal;
    };

    const Workspace& workspace;
    Turns& turns;
    Secrets& secrets;
    StepRunner& steps;
    Replayer& replayer;
    Journal& journal;
    Linker& linker;
    Person& person;
    const AppReset& appReset;
    ChangeSignal& changes;
    AppNotes& appNotes;
    /// Only the call that has the turn may use it.
    mutable std::optional<ProposedRepair> proposed;
    /// The last proof, whose checks may be accepted while the recording stays at that revision.
    mutable std::optional<ProveReply> proved;
    /// Held for a whole proof, which takes no turn because it leaves the app alone. Nobody waits for it.
    mutable std::mutex proving;
    /// Held while a list or a history is made, which may take a copy of the whole recording.
    mutable std::mutex listing;

    static const ToolDefinitions<RecordingTool>& definitions();

    StartReply run(const Caller& caller, const recording_op::Start& op) const;
    RecordingSummary run(const Caller& caller, const recording_op::Stop& op) const;
    ListReply run(const Caller& caller, const recording_op::List& op) const;
    HistoryReply run(const Caller& caller, const recording_op::History& op) const;
    RecordingSummary run(const Caller& caller, const StepEdit& op) const;
    RecordingSummary run(const Caller& caller, const recording_op::Restore& op) const;
    RecordingSummary run(const Caller& caller, const recording_op::Load& op) const;
    /// Opens a stopped recording again, without starting to record the person.
    void reopen(const Caller& caller) const;

    // These are in recording_rewrites.cpp.
    DefineReply run(const Caller& caller, const recording_op::Define& op) const;
    RecordingSummary run(const Caller& caller, const recording_op::Unique& op) const;
    RecordingSummary run(const Caller& caller, const recording_op::Unlink& op) const;

    // These are in recording_replays.cpp.
    RunResult run(const Caller& caller, const recording_op::Replay& op) const;
    RedoReply run(const Caller& caller, const recording_op::Redo& op) const;
    RepairReply run(const Caller& caller, const recording_op::Repair& op) const;

    /// It is in recording_proofs.cpp. The caller's `onProgress` is told what each run of the app is for.
    ProveReply run(const Caller& caller, const recording_op::Prove& op) const;

private:
    ProveReply proveAndHeal(const Caller& caller, const recording_op::Prove& op) const;
    /// Why no person can show steps or press Done. Empty if one can.
    std::string whyNoPerson() const;
    RecordingSummary summary() const;
    Recording recordingAt(std::int64_t rev) const;
    void requireEditable(const Caller& caller) const;
    /// Has the person's input join the recording, unless an agent holds the lease.
    void recordPerson() const;
    StepResult resetApp(const Caller& caller) const;
    /// Replays the steps at positions `first` up to `end`. The caller has a ReplayTurn.
    RunResult replay(const Caller& caller, std::size_t first, std::size_t end, bool reset) const;
};

RecordingSummary summaryOf(const Recording& recording, const Turns& turns);

} // namespace reprise
