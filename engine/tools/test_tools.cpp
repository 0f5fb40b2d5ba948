#include "engine/run/test_store.h"
#include "engine/tools/tool.h"
#include "formats/test_file.h"
#include "formats/text.h"

namespace reprise {
namespace {

/// What may keep the test from passing, or from meaning much.
std::vector<std::string> doubtsAbout(const std::vector<Entry>& entries) {
    std::vector<std::string> doubts;
    for (std::size_t at = 0; at < entries.size() && doubts.size() < 3; ++at) {
        const json::object& step = entries[at].step;
        const std::string name = "Step " + std::to_string(at + 1);
        if (textAt(step, "action") == "gap")
            doubts.push_back(name +
                             " could not be recorded, and the test will fail there. Delete or replace it.");
        else if (namesFiles(step) && std::ranges::any_of(textsAt(step, "path"), [](const auto& path) {
                     return path.starts_with('/');
                 }))
            doubts.push_back(name + " uses a file outside the app's working folder, which a later run may "
                                    "find changed or missing.");
    }
    if (std::ranges::none_of(entries, [](const Entry& entry) { return entry.step.contains("checks"); }))
        doubts.emplace_back("The test has no checks, so it only shows that its steps can be done.");
    return doubts;
}

Reply exportTest(Session& session, const Caller& caller, const json::object& arguments, bool asCpp) {
    json::object result;
    std::vector<Entry> entries;
    session.person.flush();
    session.journal.edit(caller.actor, std::nullopt, [&](const Recording& recording) {
        const fs::path& folder = session.options.testsFolder;
        const std::string name = textAt(arguments, "name");
        const std::string description = textAt(arguments, "description");
        events::Exported exported =
            asCpp ? events::Exported{exportRecordingAsCpp(recording, folder, name, description).string()}
                  : exportRecording(recording, folder, name, description);
        result = {{"path", exported.file}, {"steps", recording.entries.size()}};
        entries = recording.entries;
        return exported;
    });
    session.log.sync();
    std::vector<std::string> variables;
    for (const auto& alias : session.secrets.unfilled(entries))
        variables.push_back(Secrets::variableFor(alias));
    if (!variables.empty())
        result["secretsToSet"] = toArray(variables);
    if (const auto doubts = doubtsAbout(entries); !doubts.empty())
        result["warning"] = joined(doubts, " ");
    return result;
}

Reply runTest(Session& session, const Caller& caller, const json::object& arguments) {
    events::Loaded loaded = testNamedBy(session, caller, arguments);
    const fs::path file = loaded.file;
    const std::string name = textAt(loaded.test.header, "name", file.empty() ? "test" : file.stem().string());
    const fs::path files = dataFolderOf(session, loaded.test.header,
                                        file.empty() ? session.options.testsFolder : file.parent_path());
    session.replayer.requireRunnable(loaded.test.header, loaded.test.entries);
    const ReplayTurn turn(session, caller, "run_recorded_test");
    session.requirePersonIdle(caller);
    if (!flagAt(arguments, "reset", true))
        session.steps.values.startRun(false);
    else if (json::object reset = session.resetApp(caller, files); !flagAt(reset, "passed"))
        return reset;
    ReplayPlan plan{.trace = traceModeNamed(textAt(arguments, "trace", "on-failure"))};
    plan.manner.evidence = session.newEvidenceStem(name);
    plan.manner.updatePictures = flagAt(arguments, "updatePictures");
    plan.manner.patience = std::chrono::milliseconds(numberAt(arguments, "stepTimeout", defaultTimeoutMs));
    plan.limit = std::chrono::milliseconds(numberAt(arguments, "timeout"));
    json::object result = session.runTest(caller, std::move(loaded), plan);
    result["name"] = name;
    return result;
}

} // namespace

events::Loaded testNamedBy(const Session& session, const Caller& caller, const json::object& arguments) {
    if (arguments.count("name") + arguments.count("path") + arguments.count("test") != 1)
        throw badInput("give one of 'name', 'path' and 'test'.");
    if (arguments.contains("test")) {
        Test test = readTest(arguments.at("test"));
        for (auto& entry : test.entries)
            entry.author = caller.actor;
        return {{}, {}, std::move(test)};
    }
    if (arguments.contains("path"))
        return loadTestFile(session.options.projectFolder / textAt(arguments, "path"), caller.actor);
    const fs::path& folder = session.options.testsFolder;
    const fs::path file = testFileFor(folder, textAt(arguments, "name"));
    if (fs::exists(file))
        return loadTestFile(file, caller.actor);

    throw badInput(folder.string() + " has no test " + inQuotes(textAt(arguments, "name")) + ". " +
                   suggestion(textAt(arguments, "name"), testNamesIn(folder)));
}

fs::path dataFolderOf(const Session& session, const TestHeader& header, const fs::path& testFolder) {
    const std::string files = textAt(objectAt(header, "app"), "files");
    if (files.empty() || !session.driver.isFresh())
        return {};
    // Checks can read what is copied, so a caller must not be able to name just any folder.
    fs::path folder = testFolder / files;
    const bool launchedWith =
        session.options.app.contains("files") &&
        isInside(folder, session.options.projectFolder / textAt(session.options.app, "files"));
    if (!launchedWith && !isInside(folder, session.options.testsFolder) &&
        !isInside(folder, session.options.projectFolder))
        throw badInput("the test's 'files' folder " + folder.string() +
                       " is outside the project. Move it into " + session.options.testsFolder.string() + ".");
    return folder;
}

std::vector<Tool> testTools() {
    using namespace shapes;
    const Shape naming = record(
        {{"name", text(), "Such as \"checkout\" or \"orders/refund\"", true}, {"description", text()}});
    const auto exporter = [](bool asCpp) {
        return [asCpp](Session& session, const Caller& caller, const json::object& arguments) {
            return exportTest(session, caller, arguments, asCpp);
        };
    };
    return {
        {"export_recorded_test", "Write the recording to NAME.json in the tests folder.", naming, false,
         exporter(false)},
        {"export_test", "Write the recording as a new C++ test, NAME.cpp.", naming, false, exporter(true)},
        {"run_recorded_test", "Reset the app and run a recorded test. The recording stays.",
         record({{"name", text(), "In the tests folder"},
                 {"path", text()},
                 {"test", anyObject(), "The test itself"},
                 {"reset", flag(), "Default true"},
                 {"trace", oneOf({"on-failure", "on", "off"})},
                 {"updatePictures", flag()},
                 {"timeout", integer()},
                 {"stepTimeout", integer(0, 3'600'000)}}),
         false, runTest}};
}

} // namespace reprise
