#include "engine/tools/test_tools.h"

#include "engine/tools/replay_turn.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"

namespace reprise {
namespace {

template <ExportFormat Format>
ExportReply exportAs(const TestTools& tools, const Caller& caller, const ExportArguments& arguments) {
    return tools.exportTest(caller, arguments, Format);
}

RunResult runRecordedTest(const TestTools& tools, const Caller& caller, const RunTestArguments& arguments) {
    return tools.runTest(caller, arguments);
}

} // namespace

ExportReply TestTools::exportTest(const Caller& caller, const ExportArguments& arguments,
                                  ExportFormat format) const {

    events::Exported exported;
    std::vector<Entry> entries;
    Strings warnings;
    person.flush();
    appNotes.noteEnd();
    // The file is written under the journal's lock, so that the event describes exactly what it holds.
    journal.edit(caller.actor, std::nullopt, [&](const Recording& recording) {
        exported =
            exportInFormat(format, recording, workspace.testsFolder, arguments.name, arguments.description);
        entries = recording.entries;
        warnings = exportWarningsFor(recording);
        return exported;
    });
    log.sync();
    return {.path = exported.file,
            .steps = entries.size(),
            .secretsToSet = secrets.variablesToSet(entries),
            .warning = joined(warnings, " ")};
}

RunResult TestTools::runTest(const Caller& caller, const RunTestArguments& arguments) const {
    events::Loaded loaded = loadTest(arguments.source, workspace, caller.actor);
    const fs::path file = loaded.file;
    const std::string name = testNameOf(loaded.test.header, loaded.file);
    const fs::path files =
        appReset.filesFor(loaded.test.header, file.empty() ? workspace.testsFolder : file.parent_path());
    runner.requireRunnable(loaded.test);

    const ReplayTurn turn(turns, person, caller, "run_recorded_test");
    person.requireIdle(caller);
    if (!arguments.reset.value_or(true))
        appReset.startRunHere();
    else if (const StepResult reset = appReset.run(caller, files); !reset.passed)
        return reset;
    const bool quits = arguments.quit && appReset.restarts();
    RunResult result = runner.run(caller, std::move(loaded),
                                  {.trace = arguments.trace.value_or(TraceMode::OnFailure),
                                   .limit = arguments.timeout,
                                   .options = {.defaultTimeout = arguments.stepTimeout.value_or(
                                                   workspace.project.stepTimeout.value_or(defaultTimeout)),
                                               .updatePictures = arguments.updatePictures,
                                               .allow = workspace.project.allow,
                                               .evidence = workspace.newEvidenceStem(name)}},
                                  quits ? AppAfterTest::Quits : AppAfterTest::GoesOn);
    if (quits && result.exitJudged)
        result.warning = appReset.run(caller).message;
    result.name = name;
    return result;
}

const ToolDefinitions<TestTools>& TestTools::definitions() {
    static const ToolDefinitions<TestTools> all{
        defineTool({"export_recorded_test", "Write the recording to NAME.json in the tests folder."},
                   &exportAs<ExportFormat::Json>),
        defineTool({"export_test", "Write the recording as a new C++ test, NAME.cpp."},
                   &exportAs<ExportFormat::Cpp>),
        defineTool({"run_recorded_test", "Reset the app and run a test. The recording stays."},
                   runRecordedTest)};
    return all;
}

} // namespace reprise
