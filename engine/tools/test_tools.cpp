#include "engine/tools/test_tools.h"

#include "engine/log/pruning.h"
#include "engine/tools/replay_turn.h"
#include "formats/base/text.h"
#include "formats/files/cases.h"
#include "formats/files/test_file.h"

namespace reprise {
namespace {

struct ExportSourceArguments {
    enum class Language { Cpp, Python };
    BOOST_DESCRIBE_NESTED_ENUM(Language, Cpp, Python)

    ExportArguments test;
    std::optional<Language> language;

    static void fields(auto& self, auto& field) {
        field(flattened, self.test);
        field("language", self.language);
    }
};

ExportReply exportAsJson(const TestTools& tools, const Caller& caller, const ExportArguments& arguments) {
    return tools.exportTest(caller, arguments, ExportFormat::Json);
}

ExportReply exportAsSource(const TestTools& tools, const Caller& caller,
                           const ExportSourceArguments& arguments) {
    const bool isPython = arguments.language ? arguments.language == ExportSourceArguments::Language::Python
                                             : arguments.test.name.ends_with(pythonExtension);
    return tools.exportTest(caller, arguments.test, isPython ? ExportFormat::Python : ExportFormat::Cpp);
}

std::vector<TestHeader> casesAskedFor(const TestHeader& header, const RunTestArguments& arguments) {
    std::vector<TestHeader> headers = headersOfCases(header);
    if (!arguments.caseName) {
        if (headers.size() > 1 && !arguments.reset.value_or(true))
            throw badInput("each case starts with a reset. Name one 'case', or leave 'reset' out.");
        return headers;
    }
    if (header.cases.empty())
        throw badInput("the test has no cases. Leave 'case' out.");
    Strings names;
    for (TestHeader& each : headers) {
        names.push_back(soleCaseOf(each));
        if (names.back() == *arguments.caseName)
            return {std::move(each)};
    }
    throw badInput("the test has no case " + inQuotes(*arguments.caseName) + ". " +
                   suggestion(*arguments.caseName, names));
}

RunTestReply runRecordedTest(const TestTools& tools, const Caller& caller,
                             const RunTestArguments& arguments) {
    return tools.runCases(caller, arguments);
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

RunTestReply TestTools::runCases(const Caller& caller, const RunTestArguments& arguments) const {
    events::Loaded loaded = loadTest(arguments.source, workspace, caller.actor);
    const std::string name = testNameOf(loaded.test.header, loaded.file);
    const std::vector<TestHeader> headers = casesAskedFor(loaded.test.header, arguments);
    std::vector<TestOutcome> outcomes;
    outcomes.reserve(headers.size());
    for (const TestHeader& header : headers)
        outcomes.push_back(outcomeFor(header, testNameOf(header, loaded.file), loaded.file));
    if (loaded.test.header.skip)
        return replyFor(outcomes, name);
    runner.requireRunnable(loaded.test);

    const ReplayTurn turn(turns, person, caller, "run_recorded_test");
    person.requireIdle(caller);
    for (std::size_t at = 0; at < headers.size(); ++at) {
        loaded.test.header = headers[at];
        const RunResult result = runCase(caller, loaded, arguments);
        outcomes[at].setResult(result);
        if (result.reason == Reason::Cancelled)
            break;
    }
    pruneOldRuns(log);
    return replyFor(outcomes, name);
}

RunResult TestTools::runCase(const Caller& caller, const events::Loaded& loaded,
                             const RunTestArguments& arguments) const {
    const TestHeader& header = loaded.test.header;
    const fs::path file = loaded.file;
    const AppSeed seed = appReset.seedFor(header, file.empty() ? workspace.testsFolder : file.parent_path());
    if (!arguments.reset.value_or(true))
        appReset.startRunHere();
    else if (const StepResult reset = appReset.run(caller, seed); !reset.passed)
        return reset;

    ReplayPlan plan{.trace = arguments.trace.value_or(TraceMode::OnFailure), .limit = arguments.timeout};
    plan.options.defaultTimeout =
        arguments.stepTimeout.value_or(workspace.project.stepTimeout.value_or(defaultTimeout));
    // Updating a known failure would make its bug the expected result.
    plan.options.updatePictures = arguments.updatePictures && !header.knownFailure;
    plan.options.updateExpected = arguments.updateExpected && !header.knownFailure;
    plan.options.allow = workspace.project.allow;
    plan.options.handlers = workspace.project.handlers;
    plan.options.evidence = workspace.newEvidenceStem(testNameOf(header, loaded.file));
    const bool quits = arguments.quit && appReset.restarts();
    RunResult result =
        runner.run(caller, loaded, std::move(plan), quits ? AppAfterTest::Quits : AppAfterTest::GoesOn);
    if (quits && result.exitJudged)
        result.warning = appReset.run(caller).message;
    if (dependsOnCase(header.app))
        result.warnings.emplace_back(
            "the app was up already, so the case's values in the test's 'app' were not used.");
    return result;
}

const ToolDefinitions<TestTools>& TestTools::definitions() {
    static const ToolDefinitions<TestTools> all{
        defineTool({"export_recorded_test", "Write the recording to NAME.json in the tests folder."},
                   exportAsJson),
        defineTool({"export_test", "Write the recording as code: NAME.cpp or test_NAME.py."}, exportAsSource),
        defineTool({"run_recorded_test", "Reset and run a test. The recording stays."}, runRecordedTest)};
    return all;
}

} // namespace reprise
