#include "cli/runner/selection.h"

#include "cli/base/exit_code.h"
#include "cli/base/project.h"
#include "cli/runner/reports.h"
#include "engine/run/test_store.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/files/cases.h"
#include "formats/files/test_file.h"
#include "formats/reports/results_file.h"

#include <algorithm>
#include <set>

namespace reprise {
namespace {

using std::chrono::milliseconds;

std::vector<fs::path> filesNamed(const Options& options, const ProjectConfig& project) {
    std::vector<fs::path> files;
    const fs::path out = outFolderFor(options, project);
    for (const auto& path : options.words.empty() ? Words{testsFolderFor(options, project)} : options.words) {
        if (!fs::exists(path))
            throw UsageError("there is no test or folder " + inQuotes(path) +
                             ". Export a recording first, or name where the tests are.");
        auto found = fs::is_directory(path) ? testFilesIn(path) : std::vector<fs::path>{path};
        std::erase_if(found, [&](const fs::path& file) {
            const bool isReport = file.filename() == resultsFileName &&
                                  (isInside(file, out) || fs::exists(file.parent_path() / indexFileName));
            return file != path && (isReport || isProjectFile(file));
        });
        if (found.empty())
            throw UsageError("found no .json test under " + path + ".");
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

AppSpec appFor(const fs::path& file, const TestHeader& header, const Options& options,
               const ProjectConfig& project) {
    AppChoices choices{.command = options.app,
                       .plugins = options.all("plugin"),
                       .headed = options.has("headed"),
                       .children = options.has("children"),
                       .hasCompany = jobsFrom(options) > 1,
                       .startTimeout = startTimeoutFrom(options)};
    if (options.has("screen"))
        choices.screen = enumNamed<ScreenKind>(options.choice("screen", enumNames<ScreenKind>()));
    AppSpec spec;
    try {
        spec = appOfTest(header, fs::absolute(file).parent_path(), project, choices);
    } catch (const Refusal& refusal) {
        throw badInput(file.string() + ": " + refusal.what());
    }
    if (spec.command.empty() && !options.has("list") && !options.has("port") && !options.has("new"))
        throw badInput(file.string() + ": the test does not say which app to start. Add \"app\": "
                                       "{\"command\": [...]} to it or to reprise.json, or name it after --.");
    return spec;
}

/// The way to it may lead through a link.
bool isListedIn(const fs::path& file, const fs::path& folder) {
    const fs::path way =
        fs::absolute(file).lexically_normal().lexically_relative(fs::absolute(folder).lexically_normal());
    return isInside(file, folder) || (!way.empty() && *way.begin() != "..");
}

PlannedTest planned(const fs::path& file, events::Loaded loaded, const Options& options,
                    const ProjectConfig& project) {
    PlannedTest test{file, {}, std::move(loaded)};
    const TestHeader& header = test.loaded.test.header;
    test.name = testNameOf(header, file.string());
    test.app = appFor(file, header, options, project);
    const fs::path configured = testsFolderFor(options, project);
    test.testsFolder = options.has("tests-dir") || (project.testsDir && isListedIn(file, configured))
                           ? fs::absolute(configured)
                           : testsFolderOf(file);
    test.plan = planOfTest(test.loaded.test, project);
    if (options.has("trace"))
        test.plan.trace = enumNamed<TraceMode>(options.choice("trace", enumNames<TraceMode>())).value();
    test.plan.limit =
        header.timeLimit(std::chrono::seconds(options.number("timeout", 0, 1, 86'400)), test.plan.limit);
    test.plan.options.defaultTimeout = milliseconds(
        options.number("step-timeout", test.plan.options.defaultTimeout.count(), 0, timeoutField.most));
    // Updating a known failure would make its bug the expected result.
    test.plan.options.updatePictures = options.has("update-pictures") && !header.knownFailure;
    test.plan.options.updateExpected = options.has("update-expected") && !header.knownFailure;
    return test;
}

bool passesFilters(const PlannedTest& test, const Options& options) {
    const Words& tags = test.loaded.test.header.tags;
    const auto hasTag = [&](const std::string& tag) { return std::ranges::find(tags, tag) != tags.end(); };
    const auto inName = [&](const std::string& part) {
        return lowered(test.name).find(lowered(part)) != std::string::npos;
    };
    const auto isItsCase = [&](const std::string& name) {
        return !name.empty() && name == soleCaseOf(test.loaded.test.header);
    };
    return (!options.has("case") || std::ranges::any_of(options.all("case"), isItsCase)) &&
           (!options.has("name") || std::ranges::any_of(options.all("name"), inName)) &&
           (!options.has("tag") || std::ranges::any_of(options.all("tag"), hasTag)) &&
           std::ranges::none_of(options.all("skip-tag"), hasTag);
}

/// By file, the names of the cases that failed. A test with no cases has the empty name.
using FailedCases = std::map<fs::path, std::set<std::string>>;

FailedCases lastFailed(const fs::path& outFolder) {
    const fs::path file = outFolder / resultsFileName;
    if (!fs::exists(file))
        throw UsageError("--last-failed needs the " + file.string() +
                         " of an earlier run. Run the tests first.");
    FailedCases files;
    for (const auto& outcome : decodeReport(readFile(file), file.string()).outcomes)
        if (outcome.status() == TestStatus::Failed && !outcome.file.empty())
            files[fs::weakly_canonical(fs::absolute(outcome.file))].insert(outcome.caseName);
    return files;
}

bool isAmong(const PlannedTest& test, const FailedCases& failed) {
    const auto file = failed.find(test.loaded.file);
    const std::string name = soleCaseOf(test.loaded.test.header);
    // The file may have gained or lost its cases since.
    return file != failed.end() && (name.empty() || file->second.contains(name) || file->second.contains(""));
}

} // namespace

std::vector<Option> appOptions() {
    return {
        {"plugin", "FILE", "Load this plugin too; may be repeated"},
        childrenOption(),
        {"headed", "", "Show the app on the display, or with none on an Xvfb of its own"},
        {"screen", "offscreen|xvfb",
         "Run each app offscreen, or on an Xvfb of its own (default: as it was recorded)"},
        {"step-timeout", "MS",
         "The timeout of a step that names none (" + std::to_string(defaultTimeout.count()) + ")"},
        startTimeoutOption("an app"),
        {"tests-dir", "DIR",
         std::string("The folder of the tests, domain steps and pictures (") + defaultTestsFolderName + ")"},
        {"out-dir", "DIR", std::string("Where reports, traces and pictures go (") + defaultOutFolder + ")"}};
}

std::vector<Option> filterOptions() {
    return {{"name", "TEXT", "Only tests with this in their name; may be repeated"},
            {"case", "NAME", "Only the cases with exactly this name; may be repeated"},
            {"tag", "TAG", "Only tests with this tag; may be repeated"},
            {"skip-tag", "TAG", "Not the tests with this tag; may be repeated"},
            {"last-failed", "", "Only the tests that failed in the last run"}};
}

PlannedTest appWithoutTest(const Options& options, const ProjectConfig& project) {
    if (options.app.empty() && project.app.command.empty())
        throw UsageError("name the app after --, or in reprise.json.");
    try {
        return planned(projectFileName, {.test = {{.version = testFileVersion}}}, options, project);
    } catch (const Refusal& refusal) {
        throw UsageError(refusal.what());
    }
}

Option shardOption() {
    return {"shard", "I/N", "Run every Nth test, starting with the Ith"};
}

Shard shardFrom(const Options& options) {
    const std::string shard = options.text("shard", "1/1");
    const std::int64_t count = parseNumber(shard.substr(shard.find('/') + 1), "N in --shard I/N", 1, 10'000);
    return {parseNumber(shard.substr(0, shard.find('/')), "I in --shard I/N", 1, count), count};
}

std::string digestOfSelection(const std::vector<PlannedTest>& tests) {
    std::string names;
    for (const auto& test : tests)
        names.append(test.name).append("\n");
    return digestOf(names);
}

fs::path outFolderFor(const Options& options, const ProjectConfig& project) {
    return fs::absolute(options.text("out-dir", project.outDir.value_or(defaultOutFolder)))
        .lexically_normal();
}

std::vector<PlannedTest> selectTests(const Options& options, const ProjectConfig& project) {
    std::vector<PlannedTest> tests;
    Words faults;
    for (const auto& file : filesNamed(options, project)) {
        try {
            events::Loaded loaded = loadTestFile(file, Actor::Runner);
            for (TestHeader& header : headersOfCases(loaded.test.header)) {
                loaded.test.header = std::move(header);
                tests.push_back(planned(file, loaded, options, project));
            }
        } catch (const Refusal& refusal) {
            faults.emplace_back(refusal.what());
        }
    }
    if (!faults.empty())
        throw UsageError(joined(faults, "\nreprise: "));
    const std::size_t found = tests.size();
    const auto failed =
        options.has("last-failed") ? lastFailed(outFolderFor(options, project)) : FailedCases();
    std::erase_if(tests, [&](const PlannedTest& test) {
        return !passesFilters(test, options) || (options.has("last-failed") && !isAmong(test, failed));
    });
    if (tests.empty())
        throw UsageError("found no test to run: none of the " + std::to_string(found) +
                         (options.has("last-failed") && failed.empty()
                              ? " failed in the last run."
                              : " passes the filters. --list shows names and tags."));
    return tests;
}

} // namespace reprise
