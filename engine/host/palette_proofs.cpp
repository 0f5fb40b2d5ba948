// The palette's commands that prove the recording.
#include "engine/base/scope_guard.h"
#include "engine/host/palette_model.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

/// The file that the steps last went to. It is empty if they have been loaded since.
fs::path lastExportIn(const std::vector<Event>& history) {
    fs::path file;
    for (const Event& event : history) {
        if (const auto* exported = std::get_if<events::Exported>(&event.change))
            file = exported->file;
        else if (std::holds_alternative<events::Loaded>(event.change))
            file.clear();
    }
    return file;
}

bool isSavedRecording(const Recording& recording) {
    return recording.saved;
}

/// For the terminal, in the words of `reprise prove`.
std::string verdictForTerminal(const Proof& proof) {
    const char* passed = proof.healed.empty() ? "PROVED" : "HEALED";
    const char* failed = proof.difference ? "DIFFERS" : "UNPROVED";
    std::string text = std::string(proof.result.passed ? passed : failed) + "\n" + describeProof(proof);
    text.pop_back();
    return text;
}

} // namespace

void PaletteModel::prove(const command::Prove& prove) {
    Caller caller = caller_;
    caller.onProgress = [this](const std::string& doing) {
        update([&](OwnState& own) { own.proving = doing; });
    };
    bool hasFindings = false;
    staysForProof_ = true;
    const ScopeGuard ends([&] {
        staysForProof_ = hasFindings && !parts_.driver.appInfo().ended.empty();
        update([](OwnState& own) {
            own.proving.reset();
            ++own.proofRequests;
        });
        replayControl_.end();
    });
    // A step that joined meanwhile would make the proof worthless.
    parts_.person.setRecording(false);
    const bool wasSaved = parts_.journal.read(isSavedRecording);
    replayControl_.begin(false);
    replayControl_.setPaused(false);
    // In one change, or another page would flash up under the pointer.
    update([](OwnState& own) {
        own.proved.reset();
        own.proving = "Starting a fresh app";
        ++own.proofRequests;
    });

    ProveReply reply =
        parts_.recordingTool.run(caller, recording_op::Prove{.ignoreShown = prove.ignoresShown});
    const Proof& proof = reply.proof;
    const bool wasStopped = replayControl_.isStopped() && !proof.result.passed;
    tell_(wasStopped ? "The proof was stopped." : verdictForTerminal(proof));
    const std::string saved = proof.healed.empty() ? "" : saveAfterProof(wasSaved);
    if (wasStopped)
        return parts_.person.showNotice(Notice::Kind::Info, "The proof was stopped. " + saved);
    hasFindings = !proof.result.passed || !proof.proposals.empty();
    update([&](OwnState& own) {
        own.proved = std::move(reply);
        own.proofSaved = saved;
    });
}

void PaletteModel::acceptProposals(const command::AcceptProposals& accept) {
    const std::optional<ProveReply> seen = ownState().proved;
    if (!seen)
        throw conflict("the recording has not been proved as it is now.");
    const bool wasSaved = parts_.journal.read(isSavedRecording);
    update([](OwnState& own) { own.isAccepting = true; });
    const ScopeGuard ends([this] { update([](OwnState& own) { own.isAccepting = false; }); });
    ProveReply reply = parts_.recordingTool.run(
        caller_, recording_op::Prove{.accept = accept.numbers, .rev = seen->summary.rev});
    const std::string saved = saveAfterProof(wasSaved);
    update([&](OwnState& own) {
        own.proved = std::move(reply);
        own.proofSaved = saved;
    });
}

std::string PaletteModel::saveAfterProof(bool wasSaved) {
    const fs::path file = lastExportIn(parts_.journal.events());
    std::string sentence = "Export the test to keep the changes.";
    // No other kind of export is ever written over.
    if (wasSaved && file.extension() == jsonExtension)
        attempt([&] {
            sentence = exportAs(nameInFolder(file, parts_.workspace.testsFolder), ExportFormat::Json).text;
        });
    return sentence;
}

} // namespace reprise
