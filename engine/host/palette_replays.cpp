// The palette's commands that replay steps, and that tell how tests have run.
#include "engine/base/scope_guard.h"
#include "engine/host/palette_model.h"
#include "engine/host/palette_view.h"
#include "engine/run/trace.h"
#include "formats/base/text.h"

namespace reprise {

void PaletteModel::replay(bool ofRecording, const std::function<Notice()>& runTool) {
    // If the replay stops halfway, what the person does next would not follow from the last step.
    parts_.person.setRecording(false);
    Notice notice;
    {
        replayControl_.begin(ofRecording);
        const ScopeGuard ends([this] { replayControl_.end(); });
        notice = runTool();
    }
    parts_.person.showNotice(notice.kind, notice.text);
}

Notice PaletteModel::redo(const command::Redo& redo) {
    const std::size_t number = redo.from + 1;
    const RedoReply reply =
        parts_.recordingTool.run(caller_, recording_op::Redo{number, redo.seenRev, redo.keepsLater});
    if (!reply.result.passed)
        return noticeOf(reply.result);
    if (redo.keepsLater)
        return {Notice::Kind::Good, "Recording before step " + std::to_string(number) +
                                        ". Go on in the app. The later steps stay."};
    return {Notice::Kind::Good, "Recording from step " + std::to_string(number) + ". Go on in the app."};
}

Notice PaletteModel::repair(const recording_op::Repair& op) {
    const RepairReply reply = parts_.recordingTool.run(caller_, op);
    update([&](OwnState& own) {
        own.repairsFor = reply.summary;
        own.repairs.clear();
        own.repairsAreWhole = reply.result.passed;
        if (!reply.applied)
            for (const RepairInfo& repair : reply.repairs)
                own.repairs.push_back(
                    {repair.n, repair.sentence, repair.judgement(), repair.confidence == Confidence::Sure});
    });
    const std::size_t count = reply.repairs.size();
    if (!reply.result.passed)
        return noticeOf(reply.result);
    if (count == 0)
        return {Notice::Kind::Good, "Every step passes as it is."};
    if (reply.applied)
        return {Notice::Kind::Good,
                "Repaired " + counted(count, "target") + ". Export the test to keep that."};
    if (reply.unsure > 0)
        return {Notice::Kind::Info,
                "Every check passes, but repair is not sure of " + counted(reply.unsure, "change") + "."};
    return {Notice::Kind::Good, "With " + counted(count, "change") + " every check passes."};
}

void PaletteModel::listTests() {
    const fs::path& folder = parts_.workspace.testsFolder;
    const std::map<std::string, LoggedRun> runs = lastRuns_.byFile();
    std::vector<ShownTest> tests;
    for (const fs::path& file : testFilesIn(folder)) {
        const std::string name = nameInFolder(file, folder);
        std::error_code error;
        const auto run = runs.find(fs::canonical(file, error).string());
        tests.push_back(run == runs.end()
                            ? ShownTest{.name = name, .lastResult = "Not run yet"}
                            : shownTest(name, run->second, digestOf(readFile(file)) != run->second.digest));
    }
    update([&](OwnState& own) { own.tests = std::move(tests); });
}

void PaletteModel::openTrace(std::int64_t run) {
    const std::vector<Event> events = parts_.testTools.log.eventsOf(run);
    if (events.empty())
        throw badInput("that run has been pruned from the log. Run the test again.");
    const fs::path file = parts_.workspace.evidenceFolder / ("trace-" + std::to_string(run) + ".html");
    writeAtomically(file, traceOf(events), Existing::Replace);
    update([&](OwnState& own) { own.toOpen = {own.toOpen.request + 1, file.string()}; });
    parts_.person.showNotice(Notice::Kind::Info, "The trace is " + file.string());
}

} // namespace reprise
