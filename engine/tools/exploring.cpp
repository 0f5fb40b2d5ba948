#include "engine/tools/exploring.h"

#include "engine/explore/explorer.h"
#include "engine/log/pruning.h"
#include "engine/os/signal_fence.h"
#include "engine/tools/explore_bench.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/pages/exploration_page.h"
#include "formats/reports/pages/page.h"
#include "formats/steps/step_json.h"

namespace reprise {
namespace {

constexpr const char* findingsFolderName = "findings";
constexpr const char* unconfirmedFolderName = "unconfirmed";
constexpr const char* tracesFolderName = "explore-traces";
constexpr const char* explorationPageName = "explore.html";
constexpr const char* explorationFileName = "explore.json";

/// Each app as it starts, and then the tests that get somewhere.
std::vector<PlannedTest> startsAmong(std::vector<PlannedTest> tests, const SignalFence& fence) {
    std::vector<PlannedTest> starts;
    for (PlannedTest& test : tests) {
        // Whatever the test says, the app gets nothing of the desktop, and so opens no URL.
        test.app.isolated = true;
        fence.addTo(test.app.environment);
        const auto hasSameApp = [&](const PlannedTest& other) {
            return std::tie(other.app.command, other.app.environment, other.app.files, other.app.home) ==
                   std::tie(test.app.command, test.app.environment, test.app.files, test.app.home);
        };
        if (std::ranges::none_of(starts, hasSameApp)) {
            PlannedTest& fresh = starts.emplace_back(test);
            fresh.name = "a fresh " + fs::path(test.app.command.front()).filename().string();
            fresh.loaded.test.entries = {};
        }
    }
    std::ranges::copy_if(tests, std::back_inserter(starts), [](const PlannedTest& test) {
        const Test& own = test.loaded.test;
        return !own.header.skip && !own.header.knownFailure &&
               std::ranges::any_of(own.entries, [](const Entry& entry) { return entry.step.acts(); });
    });
    return starts;
}

/// Earlier findings would be taken for this run's, and another run may not come upon them again.
void setEarlierRunAside(const fs::path& outFolder) {
    const fs::path aside = outFolder / "earlier" / localTime(wallClock(), "%Y%m%d-%H%M%S");
    const auto holdsFiles = [&](const char* name) {
        std::error_code error;
        return !fs::is_empty(outFolder / name, error) && !error;
    };
    const bool hasFindings = holdsFiles(findingsFolderName) || holdsFiles(unconfirmedFolderName);
    if (!hasFindings)
        return;
    fs::path folder = aside;
    for (int number = 2; fs::exists(folder); ++number)
        folder = aside.string() + "-" + std::to_string(number);
    fs::create_directories(folder);
    for (const char* name : {findingsFolderName, unconfirmedFolderName, tracesFolderName, explorationPageName,
                             explorationFileName})
        if (fs::exists(outFolder / name))
            fs::rename(outFolder / name, folder / name);
}

class FindingWriter {
public:
    FindingWriter(const ExploreRequest& request, const std::vector<PlannedTest>& starts)
        : request_(request), starts_(starts) {}

    Finding write(const ReproducedFault& found) {
        const auto& [findingTest, fault, run, doubt, mayShrinkFurther] = found.reproduction;
        const PlannedTest& start = starts_[findingTest.start];
        const fs::path folder =
            request_.outFolder / (doubt.empty() ? findingsFolderName : unconfirmedFolderName);
        fs::create_directories(folder);
        const fs::path file = folder / (found.name + jsonExtension);

        Test test = testOfFinding(findingTest, start, found.name);
        test.header.description = "Found by reprise explore: " + fault.message;
        test.header.app = appAsSeenFrom(fs::canonical(folder), start);
        writeAtomically(file, writeTestFile(test), Existing::Replace);
        if (std::ranges::any_of(test.entries, [](const Entry& entry) { return entry.step.isDomainStep(); }))
            copyDomainSteps(start.testsFolder, folder);

        Finding finding{found.name,      fault.kind,    fault.message, fault.stack,  {},
                        found.timesSeen, file.string(), run.trace,     fault.output, doubt};
        for (const Entry& entry : withoutSecrets({.test = std::move(test)}, secrets_).test.entries) {
            if (entry.step.acts())
                finding.steps.push_back(describeStep(entry.step));
            for (const Check& check : entry.step.checks)
                finding.steps.push_back(describeCheck(check));
        }
        return secrets_.mask().applied(finding);
    }

private:
    AppConfig appAsSeenFrom(const fs::path& folder, const PlannedTest& start) const {
        const fs::path project = fs::current_path();
        AppConfig app =
            rebased(start.loaded.test.header.app, fs::absolute(start.file).parent_path(), folder, project);
        const AppConfig chosen = rebased(request_.chosenApp, project, folder, project);
        if (!chosen.command.empty())
            app.command = chosen.command;
        std::ranges::copy(chosen.plugins, std::back_inserter(app.plugins));
        app.screen = chosen.screen ? chosen.screen : app.screen;
        app.children = chosen.children ? chosen.children : app.children;
        return app;
    }

    /// A test looks for them beside itself.
    static void copyDomainSteps(const fs::path& testsFolder, const fs::path& folder) {
        for (const char* name : {domainStepsFolderName, picturesFolderName})
            if (fs::is_directory(testsFolder / name))
                fs::copy(testsFolder / name, folder / name,
                         fs::copy_options::recursive | fs::copy_options::skip_existing);
    }

    const ExploreRequest& request_;
    const std::vector<PlannedTest>& starts_;
    Secrets secrets_{Workspace{fs::current_path()}.usersFile()};
};

void writeExplorationReport(Exploration& exploration, const fs::path& outFolder) {
    std::map<std::string, std::string> traces;
    for (const Finding& finding : exploration.findings)
        if (std::error_code error; fs::file_size(finding.trace, error) <= largestFile && !error)
            traces[finding.name] = readFile(finding.trace);
    exploration.report = outFolder / explorationPageName;
    replaceOwnReport(exploration.report, explorationPage(exploration, traces), pageMark);
    replaceOwnReport(outFolder / explorationFileName, prettyJson(toJsonValue(exploration)),
                     R"("controlsUsed")");
}

} // namespace

Exploration exploreAndReport(ExploreRequest request) {
    const SignalFence fence(libraryFolder());
    const std::vector<PlannedTest> starts = startsAmong(std::move(request.tests), fence);
    const auto isExclusive = [](const PlannedTest& test) {
        return !test.loaded.test.header.exclusive.empty();
    };
    if (request.settings.jobs > 1 && std::ranges::any_of(starts, isExclusive)) {
        request.settings.jobs = 1;
        request.warnings.emplace_back("a test has an 'exclusive' name, so only one app ran at a time");
    }
    // A mistyped program must not move the last findings away.
    findProgram(starts.front().app.command.front(), starts.front().app.folders);
    // A folder that cannot be written must not show only after the whole time.
    fs::create_directories(request.outFolder);
    setEarlierRunAside(request.outFolder);
    fs::create_directories(request.outFolder / findingsFolderName);
    Exploration exploration{.seed = request.settings.seed, .warnings = {"this exploration has not ended"}};
    writeExplorationReport(exploration, request.outFolder);

    EventLog log;
    ExploreBench bench =
        exploreBenchFor(starts, log, request.outFolder / tracesFolderName, request.cancelled);
    if (request.onProgress)
        bench.onProgress = request.onProgress;
    const Explored explored = explore(request.settings, bench);

    exploration = {request.settings.seed, explored.extent, {}, {}, explored.notes, request.warnings};
    std::ranges::copy(explored.warnings, std::back_inserter(exploration.warnings));
    FindingWriter writer(request, starts);
    for (const ReproducedFault& fault : explored.faults)
        (fault.reproduction.doubt.empty() ? exploration.findings : exploration.unconfirmed)
            .push_back(writer.write(fault));
    std::ranges::stable_sort(exploration.findings, {}, &Finding::kind);
    writeExplorationReport(exploration, request.outFolder);
    pruneOldRuns(log);
    return exploration;
}

} // namespace reprise
