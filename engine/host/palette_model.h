#pragma once

#include "engine/host/check_adder.h"
#include "engine/host/palette_port.h"
#include "engine/host/replay_control.h"
#include "engine/leases/resources.h"
#include "engine/run/last_runs.h"
#include "engine/tools/recording_tool.h"
#include "engine/tools/step_tools.h"
#include "engine/tools/test_tools.h"

#include <atomic>

namespace reprise {

/// The host's side of the palette. It carries out the person's commands with the same tools that an agent
/// calls. Thread-safe.
class PaletteModel : public PalettePort {
public:
    struct Parts {
        const Workspace& workspace;
        const Driver& driver;
        Turns& turns;
        Resources& resources;
        Secrets& secrets;
        const Journal& journal;
        Person& person;
        const StepTools& stepTools;
        const RecordingTool& recordingTool;
        const TestTools& testTools;
    };

    explicit PaletteModel(const Parts& parts) : parts_(parts) {}

    PaletteState state() override;
    void send(const PaletteCommand& command) override;
    void setListener(Listener listener) override;

    struct Settings {
        /// What Done exports the recording as, if that is known.
        std::string testName;
        bool provesAfterDone = false;
    };
    /// Call it once, before the palette is shown. `tell` hears where each export went, and how each proof
    /// ended.
    void open(const Settings& settings, std::function<void(const std::string&)> tell);
    /// Stops the person's replay, and has the palette return.
    void close();
    /// Tells the palette that its state is out of date.
    void changed();
    void forward(const ForwardedInput& input);

    /// Whether the person has steps that they have neither exported nor given up with Quit.
    bool holdsWork() const;
    /// Whether a proof runs, or has found something after the app had gone.
    bool holdsProof() const { return !quit_ && staysForProof_; }
    bool wantsToQuit() const { return quit_; }

private:
    /// What only the palette needs.
    struct OwnState {
        std::string testName;
        bool donePressed = false;
        std::int64_t nameRequests = 0;
        std::vector<ShownEdit> history;
        std::vector<ShownTest> tests;
        FileToOpen toOpen;
        std::vector<ShownResource> resources;
        /// The repairs that were last proposed, and the recording that they are for.
        std::vector<ShownRepair> repairs;
        bool repairsAreWhole = false;
        RecordingSummary repairsFor;
        std::optional<std::string> proving;
        std::int64_t proofRequests = 0;
        std::optional<ProveReply> proved;
        std::string proofSaved;
        /// The recording is a revision ahead of `proved`, which is about to follow.
        bool isAccepting = false;
    };

    void run(const command::Immediate& command);
    void run(const command::Background& command);
    void run(const command::Foreground& command);
    void toggleRecording();
    void finish();
    Notice exportAs(const std::string& name, ExportFormat format);
    /// A replay holds up the commands' thread, so what Check needs goes past it. False for any other command.
    bool runDuringReplay(const PaletteCommand& command);
    CheckAdder checkAdder() const { return {parts_.stepTools, parts_.recordingTool, caller_}; }
    void restartApp();
    void listResources();
    void storeSecret(const command::StoreSecret& secret);

    // These are in palette_edits.cpp.
    void edit(const command::Edit& edit);
    void acceptShown(const command::AcceptShown& accept);

    // These are in palette_replays.cpp.
    /// Runs a tool that replays steps, at the pace that the person sets, and shows the notice that it gives.
    void replay(bool ofRecording, const std::function<Notice()>& runTool);
    Notice redo(const command::Redo& redo);
    Notice repair(const recording_op::Repair& op);
    void listTests();
    void openTrace(std::int64_t run);

    // These are in palette_proofs.cpp.
    void prove(const command::Prove& prove);
    void acceptProposals(const command::AcceptProposals& accept);
    /// Exports the test again if a file held it as it was before the proof changed it. Gives a sentence.
    std::string saveAfterProof(bool wasSaved);

    /// Gives false, and shows the error, if the work throws.
    bool attempt(const std::function<void()>& work);
    void update(const std::function<void(OwnState&)>& change);
    OwnState ownState() const;
    /// Call it last: it goes by what `state` has of the person and the recording.
    static void showOwn(PaletteState& state, OwnState own, const Recording& recording);

    Parts parts_;
    std::function<void(const std::string&)> tell_;
    ReplayControl replayControl_{[this] { changed(); }};
    const Caller caller_{Actor::Person, [this] { return replayControl_.isStopped(); },
                         [this](std::size_t at) { return replayControl_.beforeStep(at); }};
    /// Only the commands' thread uses it.
    LastRuns lastRuns_{parts_.testTools.log};
    bool provesAfterDone_ = false;
    /// The host stays for a proof even if the app has gone, and then for what the proof has found.
    std::atomic<bool> staysForProof_ = false;
    std::atomic<bool> quit_ = false;
    std::atomic<bool> closing_ = false;
    mutable std::mutex mutex_;
    OwnState own_;
    std::mutex listenerMutex_;
    Listener listener_;
    /// Declared last, so that its thread ends before the members that it uses.
    SerialQueue commands_;
};

} // namespace reprise
