#include "engine/tools/suite_tools.h"

#include "engine/base/errors.h"
#include "engine/coverage/coverage_files.h"
#include "engine/explore/walker.h"
#include "engine/tools/app_reset.h"
#include "engine/tools/build_comparer.h"
#include "engine/tools/covering.h"
#include "formats/base/text.h"
#include "formats/files/cases.h"
#include "formats/files/test_file.h"

namespace reprise {
namespace {

struct SuiteArguments {
    enum class Op { Explore, Coverage, Compare };
    BOOST_DESCRIBE_NESTED_ENUM(Op, Explore, Coverage, Compare)

    Op op = Op::Coverage;
    std::optional<Strings> tests;
    std::optional<int> seconds;
    std::optional<int> seed;
    std::optional<std::string> screen;
    std::optional<std::string> oldBuild;
    std::optional<std::string> newBuild;

    static void fields(auto& self, auto& field) {
        field("op", self.op);
        field("tests", self.tests,
              {.about = "Names in the tests folder; by default all. explore starts from their ends"});
        field("seconds", self.seconds,
              {.about = "explore: default 20. Shrinking comes after", .least = 1, .most = 3600});
        field("seed", self.seed, {.most = ExploreSettings::largestSeed});
        field("screen", self.screen,
              {.about = "coverage: all that is untouched on the screens with this in their title"});
        field("old", self.oldBuild, {.about = "compare: a name under 'builds' in reprise.json"});
        field("new", self.newBuild, {.about = "compare: another such name; by default this host's app"});
    }
    void validate() const {
        if (((seconds || seed) && op != Op::Explore) || (screen && op != Op::Coverage) ||
            ((oldBuild || newBuild) && op != Op::Compare))
            throw badInput("'seconds' and 'seed' go with explore, 'screen' with coverage, and 'old' and "
                           "'new' with compare.");
        if (op == Op::Compare && !oldBuild)
            throw badInput("compare needs 'old', a name under 'builds' in reprise.json.");
    }
};

struct CoverageReply {
    std::size_t tests = 0;
    std::vector<CoverageFailure> failures;
    CoverageTotals totals;
    std::vector<CoverageGap> next;
    std::string report;

    static void fields(auto& self, auto& field) {
        field("tests", self.tests);
        field("failures", self.failures, unlessEmpty);
        field("totals", self.totals);
        field("next", self.next);
        field("report", self.report);
    }
};

fs::path reportsFolderOf(const Workspace& workspace) {
    return (workspace.projectFolder / workspace.project.outDir.value_or(defaultOutFolder)).lexically_normal();
}

std::size_t jobsOf(const Workspace& workspace) {
    return static_cast<std::size_t>(workspace.project.jobs.value_or(1));
}

std::vector<PlannedTest> testsCalled(const std::optional<Strings>& names, const Workspace& workspace) {
    std::vector<PlannedTest> tests;
    for (const std::string& name : names ? *names : testNamesIn(workspace.testsFolder)) {
        const fs::path file = testFileFor(workspace.testsFolder, name);
        if (!fs::is_regular_file(file))
            throw badInput("there is no test " + inQuotes(name) + ". " +
                           suggestion(name, testNamesIn(workspace.testsFolder)));
        events::Loaded loaded = loadTestFile(file, Actor::Runner);
        const AppSeed seed = seedOfTest(loaded.test.header, file.parent_path(), workspace);
        for (TestHeader& header : headersOfCases(loaded.test.header)) {
            loaded.test.header = std::move(header);
            tests.push_back(plannedForHost(loaded, workspace, seed));
        }
    }
    return tests;
}

std::vector<PlannedTest> someTestsCalled(const std::optional<Strings>& names, const Workspace& workspace) {
    std::vector<PlannedTest> tests = testsCalled(names, workspace);
    if (tests.empty())
        throw badInput("there is no test to run. Save one with `export_recorded_test` first.");
    return tests;
}

/// Writes the tests anew, with this host's app in place of whatever they name.
void writeStarts(const std::vector<PlannedTest>& tests, const Workspace& workspace, const fs::path& folder) {
    for (std::size_t at = 0; at < tests.size(); ++at) {
        Test test = tests[at].loaded.test;
        test.header.name = testNameOf({.name = test.header.name}, tests[at].loaded.file, "the app");
        test.header.app = workspace.app;
        if (!tests[at].app.files.empty())
            test.header.app.files = tests[at].app.files;
        if (!tests[at].app.home.empty())
            test.header.app.home = tests[at].app.home;
        test.header.app = rebased(test.header.app, workspace.projectFolder, folder, workspace.projectFolder);
        writeAtomically(folder / (std::to_string(at) + jsonExtension), writeTestFile(test), Existing::Keep);
    }
}

/// Gives what it has printed on standard output. Each line on standard error is progress.
std::string runExploreCommand(Words command, const fs::path& folder, const Caller& caller) {
    std::string printed;
    std::string told;
    ChildProcess child({.command = std::move(command),
                        .workingFolder = folder,
                        .onOutput = [&](OutputStream stream, std::string_view bytes) {
                            (stream == OutputStream::Standard ? printed : told) += bytes;
                            if (stream == OutputStream::Error && caller.onProgress && bytes.ends_with('\n'))
                                caller.onProgress(validUtf8(bytes.substr(0, bytes.find('\n'))));
                        }});
    while (!child.waitFor(cancellationInterval))
        if (isCancelled(caller.cancelled))
            child.terminate();
    if (isCancelled(caller.cancelled))
        throw callerGaveUp();
    if (printed.empty())
        throw Refusal(Reason::Failed, validUtf8(told.substr(std::min(told.size(), told.rfind("reprise: ")))));
    return printed;
}

/// Only a process with no other thread can leave the machine's network, so the command does the work.
Exploration exploreApp(const Workspace& workspace, const Caller& caller, const SuiteArguments& arguments) {
    constexpr std::size_t mostFrames = 5;
    constexpr std::size_t mostOfEach = 20;
    std::vector<PlannedTest> tests = testsCalled(arguments.tests, workspace);
    // A test that only checks stands for the app as it starts.
    if (tests.empty())
        tests.push_back({.loaded = {.test = {{}, {{expectStep({.target = Target::ofWindow("main")})}}}}});
    const TemporaryFolder starts;
    writeStarts(tests, workspace, fs::canonical(starts.path()));
    Words command{ownProgram(),      "explore",
                  starts.path(),     "--json",
                  "--tests-dir",     workspace.testsFolder,
                  "--time",          std::to_string(arguments.seconds.value_or(20)),
                  "--start-timeout", "120"};
    if (arguments.seed)
        command.insert(command.end(), {"--seed", std::to_string(*arguments.seed)});
    auto exploration =
        fromJson<Exploration>(parseJson(runExploreCommand(command, workspace.projectFolder, caller)));

    // The report has the rest.
    for (std::vector<Finding>* findings : {&exploration.findings, &exploration.unconfirmed})
        for (Finding& finding : *findings) {
            finding.output.clear();
            finding.message = clipped(finding.message, 400);
            finding.stack.resize(std::min(finding.stack.size(), mostFrames));
            if (finding.steps.size() > mostOfEach)
                finding.steps.clear();
        }
    if (exploration.notes.size() > mostOfEach) {
        exploration.warnings.push_back("the report has all " + counted(exploration.notes.size(), "note"));
        exploration.notes.resize(mostOfEach);
    }
    return exploration;
}

CoverageReply coverageOfTests(const Workspace& workspace, const Caller& caller,
                              const SuiteArguments& arguments) {
    constexpr std::size_t mostScreens = 8;
    Coverage coverage;
    try {
        coverage = measureCoverage(someTestsCalled(arguments.tests, workspace), jobsOf(workspace),
                                   caller.cancelled, caller.onProgress);
    } catch (const Unreachable& error) {
        throw Refusal(Reason::NoApp, error.what());
    }
    if (isCancelled(caller.cancelled))
        throw callerGaveUp();
    saveCoverage(coverage, reportsFolderOf(workspace));
    const auto isAskedFor = [&](const std::string& screen) {
        return lowered(screen).find(lowered(arguments.screen.value_or(""))) != std::string::npos;
    };
    std::set<std::string> screens;
    for (const CoveredControl& control : coverage.controls)
        screens.insert(control.screen);
    if (arguments.screen && std::ranges::none_of(screens, isAskedFor))
        throw badInput("the tests show no screen " + inQuotes(*arguments.screen) + ". " +
                       suggestion(*arguments.screen, {screens.begin(), screens.end()}));
    CoverageReply reply{coverage.tests, coverage.failures, coverage.totals, {}, coverage.report};
    for (CoverageGap& gap : coverage.next) {
        gap.untouched.resize(std::min<std::size_t>(gap.untouched.size(), arguments.screen ? 200 : 8));
        if (reply.next.size() < mostScreens && isAskedFor(gap.screen))
            reply.next.push_back(std::move(gap));
    }
    return reply;
}

/// A caller must not get to name a command, so it names one of the project's.
Words commandOfBuild(const std::string& name, const ProjectConfig& project) {
    if (const Strings* command = project.builds.find(name))
        return *command;
    Strings names;
    for (const auto& build : project.builds)
        names.push_back(build.first);
    throw badInput("reprise.json has no build " + inQuotes(name) + ". " +
                   (names.empty()
                        ? R"(Add "builds": {"NAME": ["old/my-app"]} to it, and start the host again.)"
                        : suggestion(name, names)));
}

BuildComparison compareNamedBuilds(const Workspace& workspace, const Caller& caller,
                                   const SuiteArguments& arguments) {
    const Words oldCommand = commandOfBuild(arguments.oldBuild.value_or(""), workspace.project);
    const std::vector<PlannedTest> tests = someTestsCalled(arguments.tests, workspace);
    BuildComparison comparison = compareBuilds(
        tests, {.oldCommand = oldCommand,
                .newCommand = arguments.newBuild ? commandOfBuild(*arguments.newBuild, workspace.project)
                                                 : tests.front().app.command,
                .outFolder = reportsFolderOf(workspace),
                .jobs = jobsOf(workspace),
                .cancelled = caller.cancelled,
                .onProgress = caller.onProgress});
    if (isCancelled(caller.cancelled))
        throw callerGaveUp();
    // The page has the tests that are the same throughout.
    std::erase_if(comparison.tests, [](const ComparedTest& test) {
        return test.verdict == BuildVerdict::Same && test.notes.empty();
    });
    return comparison;
}

Reply runSuiteOp(const SuiteTools& tools, const Caller& caller, const SuiteArguments& arguments) {
    const std::unique_lock lock(tools.running, std::try_to_lock);
    if (!lock)
        throw busy("another call of `suite` is running. Try again when that has ended.");
    if (arguments.op == SuiteArguments::Op::Explore)
        return replyOf(exploreApp(tools.workspace, caller, arguments));
    if (arguments.op == SuiteArguments::Op::Coverage)
        return replyOf(coverageOfTests(tools.workspace, caller, arguments));
    return replyOf(compareNamedBuilds(tools.workspace, caller, arguments));
}

} // namespace

const ToolDefinitions<SuiteTools>& SuiteTools::definitions() {
    static const ToolDefinitions<SuiteTools> all{
        defineTool({"suite", "In fresh apps. explore: find bugs by pressing everything. coverage: what to "
                             "test next. compare: with old build."},
                   runSuiteOp)};
    return all;
}

} // namespace reprise
