#include "engine/tools/test_tools.h"

#include "engine/run/test_store.h"
#include "engine/tools/replay_turn.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

/// What may keep the test from passing, or from meaning much.
Strings warningsFor(const std::vector<Entry>& entries) {
    constexpr std::size_t mostStepsNamed = 3;
    const auto isAbsolute = [](const std::string& path) { return fs::path(path).is_absolute(); };
    Strings warnings;
    for (std::size_t at = 0; at < entries.size() && warnings.size() < mostStepsNamed; ++at) {
        const Step& step = entries[at].step;
        const std::string name = "Step " + std::to_string(at + 1);
        if (step.is<steps::Gap>())
            warnings.push_back(name +
                               " could not be recorded, and the test will fail there. Delete or replace it.");
        else if (std::ranges::any_of(filePathsOf(step), isAbsolute))
            warnings.push_back(name + " uses a file outside the app's working folder, which a later run may "
                                      "find changed or missing.");
    }
    if (std::ranges::all_of(entries, [](const Entry& entry) { return entry.step.checks.empty(); }))
        warnings.emplace_back("The test has no checks, so it only shows that its steps can be done.");
    return warnings;
}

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
    const fs::path& folder = workspace.testsFolder;
    events::Exported exported;
    std::vector<Entry> entries;
    person.flush();
    // The file is written under the journal's lock, so that the event describes exactly what it holds.
    journal.edit(caller.actor, std::nullopt, [&](const Recording& recording) {
        if (format == ExportFormat::Cpp)
            exported.file =
                exportRecordingAsCpp(recording, folder, arguments.name, arguments.description).string();
        else
            exported = exportRecording(recording, folder, arguments.name, arguments.description);
        entries = recording.entries;
        return exported;
    });
    log.sync();
    ExportReply reply{
        .path = exported.file, .steps = entries.size(), .warning = joined(warningsFor(entries), " ")};
    for (const std::string& alias : secrets.unfilled(entries))
        reply.secretsToSet.push_back(Secrets::variableFor(alias));
    return reply;
}

RunResult TestTools::runTest(const Caller& caller, const RunTestArguments& arguments) const {
    events::Loaded loaded = loadTest(arguments.source, workspace, caller.actor);
    const fs::path file = loaded.file;
    const std::string name = loaded.test.header.name.value_or(file.empty() ? "test" : file.stem().string());
    const fs::path files =
        appReset.filesFor(loaded.test.header, file.empty() ? workspace.testsFolder : file.parent_path());
    runner.requireRunnable(loaded.test);

    const ReplayTurn turn(turns, person, caller, "run_recorded_test");
    person.requireIdle(caller);
    if (!arguments.reset.value_or(true))
        appReset.forgetValues();
    else if (const StepResult reset = appReset.run(caller, files); !reset.passed)
        return reset;
    RunResult result =
        runner.run(caller, std::move(loaded),
                   {.trace = arguments.trace.value_or(TraceMode::OnFailure),
                    .limit = arguments.timeout,
                    .options = {.defaultTimeout = arguments.stepTimeout.value_or(defaultTimeout),
                                .updatePictures = arguments.updatePictures,
                                .evidence = workspace.newEvidenceStem(name)}});
    result.name = name;
    return result;
}

const ToolDefinitions<TestTools>& TestTools::definitions() {
    static const ToolDefinitions<TestTools> all{
        defineTool({"export_recorded_test", "Write the recording to NAME.json in the tests folder."},
                   &exportAs<ExportFormat::Json>),
        defineTool({"export_test", "Write the recording as a new C++ test, NAME.cpp."},
                   &exportAs<ExportFormat::Cpp>),
        defineTool({"run_recorded_test", "Reset the app and run a recorded test. The recording stays."},
                   runRecordedTest)};
    return all;
}

} // namespace reprise
