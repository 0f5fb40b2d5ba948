#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/earlier_reports.h"
#include "cli/runner/hold.h"
#include "cli/runner/progress.h"
#include "cli/runner/reports.h"
#include "cli/runner/selection.h"
#include "engine/log/pruning.h"
#include "engine/run/test_queue.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/files/cases.h"
#include "formats/reports/evidence.h"
#include "formats/reports/results_file.h"

#include <iostream>

namespace reprise::commands {
namespace {

std::vector<Option> testOptions() {
    std::vector<Option> all{
        {"jobs", "N", "Run this many at once (1)"},
        {"repeat", "N", "Run each test this many times (1)"},
        {"retries", "N", "Try a failed test again. One that then passes is reported as flaky (0)"},
        {"fail-on-flaky", "", "Exit with 4 for a flaky test too"},
        {"fail-fast", "", "Start no test after one has failed"},
        {"hold", "", "Stop at the first failure, and serve its app as it is until Ctrl-C"},
        {"timeout", "SECONDS", "How long the steps of one test may take together"},
        shardOption(),
        {"port", "N", "Run on the app of this host, under a lease, instead of starting one"},
        {"trace", "on|off|on-failure", "Which tests get an HTML trace (on-failure)"},
        {"update-pictures", "", "Store the pictures of picture checks that are missing or differ"},
        {"update-expected", "", "Rewrite the tables and outlines in the tests that differ from the app's"},
        {"junit", "FILE", "Write a JUnit report"},
        {"json", "", "Print the report as JSON, and progress on standard error"},
        {"list", "", "Read and list the tests, and run none"}};
    for (const auto& more : {filterOptions(), appOptions()})
        all.insert(all.end(), more.begin(), more.end());
    return all;
}

std::vector<PlannedTest> runsOf(const std::vector<PlannedTest>& tests, const SuiteReport& shard,
                                std::int64_t rounds, const fs::path& outFolder) {
    std::vector<PlannedTest> runs;
    std::set<std::string> stems{fs::path(indexFileName).stem().string()};
    for (; rounds > 0; --rounds) {
        for (auto index = shard.shard - 1; index < std::ssize(tests); index += shard.shards) {
            runs.push_back(tests[index]);
            const std::string base = evidence::stemFor(runs.back().name);
            runs.back().plan.options.evidence =
                outFolder / (stems.insert(base).second ? base : base + "." + std::to_string(runs.size()));
        }
    }
    const auto spareScreens = std::make_shared<SpareScreens>(
        std::ranges::count_if(runs, [](const PlannedTest& run) { return run.app.ownScreen; }));
    for (PlannedTest& run : runs)
        run.app.spareScreens = spareScreens;
    return runs;
}

/// They would be taken for this run's. Other evidence has fixed names, and goes as its test starts.
void removeEarlierScreenshots(const std::vector<PlannedTest>& tests, const fs::path& outFolder) {
    std::set<std::string> stems;
    for (const auto& test : tests)
        stems.insert(test.plan.options.evidence.filename().string());
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(outFolder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (name.ends_with(evidence::pictureEnding) &&
            stems.contains(name.substr(0, name.find(evidence::screenshotMark))))
            fs::remove(entry.path(), ignored);
    }
}

/// One would replace the other's picture, and fail the next run.
void failSharedPictures(std::vector<TestOutcome>& outcomes) {
    std::map<std::string, std::string> owners;
    for (auto& outcome : outcomes) {
        const std::string own = outcome.file + (outcome.caseName.empty() ? "" : "[" + outcome.caseName + "]");
        for (const auto& picture : outcome.result ? outcome.result->stored : Strings())
            if (const std::string& owner = owners.emplace(picture, own).first->second; owner != own) {
                const std::string message =
                    joined({owner, "and", own, "stored different pictures as", picture}, " ") +
                    (outcome.caseName.empty() ? ". Rename one" : ". Put ${case.name} in the picture's name");
                outcome.result->fail(Reason::Conflict, message);
                std::cerr << "reprise: " << message << ".\n";
            }
    }
}

/// Their ids in the log.
std::vector<std::int64_t> runsIn(const std::vector<TestOutcome>& outcomes) {
    std::vector<std::int64_t> runs;
    const auto add = [&](const RunResult& result) {
        if (result.recording)
            runs.push_back(*result.recording);
    };
    for (const auto& outcome : outcomes) {
        std::ranges::for_each(outcome.earlier, add);
        if (outcome.result)
            add(*outcome.result);
    }
    return runs;
}

struct ListedTest {
    std::string name;
    std::string file;
    Strings tags;
    std::size_t steps = 0;
    std::string caseName;
    std::optional<std::string> skip;
    std::optional<std::string> knownFailure;
    Strings exclusive;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("file", self.file);
        field("tags", self.tags);
        field("steps", self.steps);
        field("case", self.caseName, unlessEmpty);
        field("skip", self.skip);
        field("knownFailure", self.knownFailure);
        field("exclusive", self.exclusive, unlessEmpty);
    }
};

void listTests(const std::vector<PlannedTest>& tests, bool asJson) {
    std::vector<ListedTest> all;
    all.reserve(tests.size());
    for (const auto& test : tests) {
        const TestHeader& header = test.loaded.test.header;
        all.push_back({test.name, validUtf8(test.file.string()), header.tags, test.loaded.test.entries.size(),
                       soleCaseOf(header), header.skip, header.knownFailure, header.exclusive});
    }
    if (asJson) {
        std::cout << compactJson(toJsonValue(all)) << "\n";
        return;
    }
    for (const auto& test : all)
        std::cout << test.name << " (" << test.file << ", " << counted(test.steps, "step") << ")"
                  << (test.tags.empty() ? "" : " [" + joined(test.tags, ", ") + "]")
                  << (test.skip ? " skipped: " + *test.skip : "")
                  << (test.knownFailure ? " known failure: " + *test.knownFailure : "") << "\n";
}

struct Suite {
    std::int64_t jobs = 1;
    std::int64_t retries = 0;
    bool failsFast = false;
    std::function<RunResult(const PlannedTest&)> run;
    Cancelled cancelled;
    /// Called once a test's verdict has been printed.
    std::function<void(const PlannedTest&, const TestOutcome&)> afterTest;

    void runWithRetries(PlannedTest test, TestOutcome& outcome) const {
        const std::string stem = test.plan.options.evidence.string();
        // A second try could hide that a known failure has passed.
        const std::int64_t allowed = outcome.knownFailure.empty() ? retries : 0;
        outcome.setResult(run(test));
        // Ctrl-C may have ended the app too, which then looks like a crash.
        if (outcome.status() == TestStatus::KnownFailure && cancelled())
            outcome.result->fail(Reason::Cancelled, "the run was interrupted");
        while (!outcome.result->passed && std::ssize(outcome.earlier) < allowed && !cancelled()) {
            outcome.earlier.push_back(*outcome.result);
            test.plan.options.evidence = stem + ".try" + std::to_string(outcome.earlier.size() + 1);
            outcome.setResult(run(test));
        }
    }

    std::vector<TestOutcome> runAll(const std::vector<PlannedTest>& tests, Progress& progress) const {
        std::vector<TestOutcome> outcomes;
        outcomes.reserve(tests.size());
        for (const auto& test : tests)
            outcomes.push_back(outcomeFor(test.loaded.test.header, test.name, test.file.string()));
        std::vector<Strings> exclusive;
        std::ranges::transform(tests, std::back_inserter(exclusive),
                               [](const PlannedTest& test) { return test.loaded.test.header.exclusive; });
        TestQueue queue(std::move(exclusive));
        const auto work = [&] {
            for (auto index = queue.take(); index && !cancelled(); index = queue.take()) {
                TestOutcome& outcome = outcomes[*index];
                if (outcome.skip.empty()) {
                    progress.started(tests[*index].name);
                    runWithRetries(tests[*index], outcome);
                }
                progress.ended(outcome);
                if (afterTest)
                    afterTest(tests[*index], outcome);
                if (failsFast && outcome.status() == TestStatus::Failed)
                    queue.close();
                queue.finish(*index);
            }
            // After an interrupt, the other workers must not wait for a test that this one has taken.
            queue.close();
        };
        std::vector<std::jthread> workers(static_cast<std::size_t>(jobs - 1));
        for (auto& worker : workers)
            worker = std::jthread(work);
        // This thread works too, because the palette of a held test needs it.
        work();
        workers.clear();
        return outcomes;
    }
};

void requireFitsHold(const Options& options) {
    if (options.has("port"))
        throw UsageError("with --port the app stays up anyway. Use --fail-fast in place of --hold.");
    if (options.text("jobs", "1") != "1" || options.text("retries", "0") != "0")
        throw UsageError("--hold stops at the first failure, so it takes no --jobs or --retries.");
}

int runSuite(const Words& arguments, const EarlierReports& earlier) {
    Options options(arguments, "test [PATH…] [OPTIONS] [-- APP [ARG…]]",
                    std::string("Replay the tests in these files and folders (") + defaultTestsFolderName +
                        "), each in a fresh app with a fresh home.",
                    testOptions());
    if (options.has("port") && (!options.app.empty() || options.has("plugin") || options.has("children") ||
                                options.has("headed") || options.has("screen")))
        throw UsageError("with --port the app is up already. Leave out -- APP, --plugin, --children, "
                         "--headed and --screen.");
    const bool holds = options.has("hold");
    if (holds)
        requireFitsHold(options);
    const ProjectConfig project = projectDefaults();
    options.setDefault("jobs", std::to_string(holds ? 1 : project.jobs.value_or(1)));
    const fs::path outFolder = outFolderFor(options, project);
    const Shard shard = shardFrom(options);
    SuiteReport report;
    report.shard = shard.number;
    report.shards = shard.count;
    const std::vector<PlannedTest> selected = selectTests(options, project);
    report.selection = report.shards > 1 ? digestOfSelection(selected) : "";
    const auto tests = runsOf(selected, report, options.number("repeat", 1, 1, 100'000), outFolder);
    if (options.has("list")) {
        listTests(tests, options.has("json"));
        return exit_code::fine;
    }

    earlier.removeForTest();
    removeEarlierScreenshots(tests, outFolder);
    const Interrupts interrupts;
    EventLog log;
    const int port = options.has("port") ? options.port() : 0;
    Suite suite{options.has("port") ? 1 : jobsFrom(options),
                options.number("retries", holds ? 0 : project.retries.value_or(0), 0, mostRetries),
                options.has("fail-fast") || holds,
                {},
                interrupts.asCancellation()};
    suite.run = [&](const PlannedTest& test) {
        return options.has("port") ? runOnHost(test, port, suite.cancelled)
                                   : runInFreshApp(test, log, suite.cancelled);
    };
    std::optional<FailureHold> hold;
    if (holds) {
        hold.emplace(project, options.port(), interrupts, options.has("json") ? std::cerr : std::cout);
        suite.run = [&](const PlannedTest& test) { return hold->run(test, log); };
        suite.afterTest = std::bind_front(&FailureHold::holdIfFailed, &*hold);
    }
    Progress progress(tests.size(), options.has("json"));
    report.outcomes = suite.runAll(tests, progress);
    failSharedPictures(report.outcomes);
    const bool hasTraces = std::ranges::any_of(report.outcomes, [](const TestOutcome& each) {
        return (each.result && !(each.result->trace.empty() && each.result->screenshots.empty())) ||
               !each.earlier.empty();
    });
    progress.finish((hasTraces ? "Report: " + (outFolder / indexFileName).string() + "\n" : "") +
                    summaryOf(report.outcomes));
    if (options.has("json"))
        std::cout << compactJson(encodeReport(report)) << "\n";
    writeReports(report, outFolder, options.text("junit", project.junit.value_or("")));
    keepRunsOfReport(log, outFolder / resultsFileName, runsIn(report.outcomes));
    // Ctrl-C is the usual end of a hold.
    if (interrupts.received() != 0 && !(hold && hold->hasHeld()))
        return interrupts.exitCode();
    pruneOldRuns(log);
    return exitCodeOf(report.outcomes, options.has("fail-on-flaky") || project.failOnFlaky.value_or(false));
}

} // namespace

int test(const Words& arguments) {
    const EarlierReports earlier(arguments);
    try {
        return runSuite(arguments, earlier);
    } catch (const std::exception&) {
        earlier.removeForTest();
        throw;
    }
}

} // namespace reprise::commands
