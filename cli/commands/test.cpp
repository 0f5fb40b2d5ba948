#include "cli/commands/commands.h"
#include "cli/exit_code.h"
#include "cli/interrupts.h"
#include "cli/project.h"
#include "cli/runner/progress.h"
#include "cli/runner/reports.h"
#include "cli/runner/selection.h"
#include "engine/run/test_store.h"
#include "formats/text.h"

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
        {"timeout", "SECONDS", "How long the steps of one test may take together"},
        {"shard", "I/N", "Run every Nth test, starting with the Ith"},
        {"port", "N", "Run on the app of this host, under a lease, instead of starting one"},
        {"trace", "on|off|on-failure", "Which tests get an HTML trace (on-failure)"},
        {"update-pictures", "", "Store the pictures of picture checks that are missing or differ"},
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
    std::set<std::string> stems{"index"};
    for (; rounds > 0; --rounds) {
        for (auto index = shard.shard - 1; index < std::ssize(tests); index += shard.shards) {
            runs.push_back(tests[index]);
            const std::string base =
                slug(runs.back().name, '-').empty() ? "test" : slug(runs.back().name, '-').substr(0, 100);
            runs.back().plan.manner.evidence =
                outFolder / (stems.insert(base).second ? base : base + "." + std::to_string(runs.size()));
        }
    }
    return runs;
}

std::string namesOf(const std::vector<PlannedTest>& tests) {
    std::string names;
    for (const auto& test : tests)
        names.append(test.name).append("\n");
    return names;
}

/// One would replace the other's picture, and fail the next run.
void failSharedPictures(std::vector<TestOutcome>& outcomes) {
    std::map<std::string, std::string> owners;
    for (auto& outcome : outcomes)
        for (const auto& picture : textsAt(outcome.result, "stored"))
            if (const std::string& owner = owners.emplace(picture, outcome.file).first->second;
                owner != outcome.file) {
                const std::string message =
                    joined({owner, "and", outcome.file, "stored different pictures as", picture}, " ") +
                    ". Rename one";
                mergeInto(outcome.result, wire::failure("CONFLICT", message));
                std::cerr << "reprise: " << message << ".\n";
            }
}

void list(const std::vector<PlannedTest>& tests, bool asJson) {
    json::array all;
    for (const auto& test : tests) {
        const Words tags = textsAt(test.loaded.test.header, "tags");
        const std::size_t steps = test.loaded.test.entries.size();
        all.push_back(json::object{{"name", test.name},
                                   {"file", validUtf8(test.file.string())},
                                   {"tags", toArray(tags)},
                                   {"steps", steps}});
        if (!asJson)
            std::cout << test.name << " (" << test.file.string() << ", " << counted(steps, "step") << ")"
                      << (tags.empty() ? "" : " [" + joined(tags, ", ") + "]") << "\n";
    }
    if (asJson)
        std::cout << compactJson(all) << "\n";
}

struct Suite {
    std::int64_t jobs = 1;
    std::int64_t retries = 0;
    bool failsFast = false;
    std::function<json::object(const PlannedTest&)> run;
    Cancelled cancelled;

    void runWithRetries(PlannedTest test, TestOutcome& outcome) const {
        const std::string stem = test.plan.manner.evidence.string();
        outcome.result = run(test);
        while (!flagAt(outcome.result, "passed") && std::ssize(outcome.earlier) < retries && !cancelled()) {
            outcome.earlier.push_back(outcome.result);
            test.plan.manner.evidence = stem + ".try" + std::to_string(outcome.earlier.size() + 1);
            outcome.result = run(test);
        }
    }

    std::vector<TestOutcome> runAll(const std::vector<PlannedTest>& tests, Progress& progress) const {
        std::vector<TestOutcome> outcomes;
        outcomes.reserve(tests.size());
        for (const auto& test : tests)
            outcomes.push_back({test.name, validUtf8(test.file.string())});
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t index = next++; index < tests.size() && !cancelled(); index = next++) {
                progress.started(tests[index].name);
                runWithRetries(tests[index], outcomes[index]);
                progress.ended(outcomes[index]);
                if (failsFast && outcomes[index].status() == "failed")
                    next = tests.size();
            }
        };
        std::vector<std::jthread> workers(static_cast<std::size_t>(jobs));
        for (auto& worker : workers)
            worker = std::jthread(work);
        workers.clear();
        return outcomes;
    }
};

} // namespace

int test(const Words& arguments) {
    Options options(
        arguments, "test [PATH…] [OPTIONS] [-- APP [ARG…]]",
        "Replay the tests in these files and folders (uitest), each in a fresh app with a fresh home.",
        testOptions());
    if (options.has("port") &&
        (!options.app.empty() || options.has("plugin") || options.has("headed") || options.has("screen")))
        throw UsageError(
            "with --port the app is up already. Leave out -- APP, --plugin, --headed and --screen.");
    const json::object project = projectDefaults();
    options.setDefault("jobs", std::to_string(numberAt(project, "jobs", 1)));
    const fs::path outFolder = outFolderFor(options, project);
    const std::string shard = options.text("shard", "1/1");
    SuiteReport report;
    report.shards = parseNumber(shard.substr(shard.find('/') + 1), "N in --shard I/N", 1, 10'000);
    report.shard = parseNumber(shard.substr(0, shard.find('/')), "I in --shard I/N", 1, report.shards);
    if (report.shards > 1 && !options.has("list") && !options.has("last-failed"))
        removeReport(outFolder);
    const std::vector<PlannedTest> selected = selectTests(options, project);
    report.selection = report.shards > 1 ? digestOf(namesOf(selected)) : "";
    const auto tests = runsOf(selected, report, options.number("repeat", 1, 1, 100'000), outFolder);
    if (options.has("list")) {
        list(tests, options.has("json"));
        return exit_code::fine;
    }

    const Interrupts interrupts;
    EventLog log;
    const int port = options.has("port") ? options.port() : 0;
    Suite suite{options.has("port") ? 1 : options.number("jobs", 1, 1, 256),
                options.number("retries", numberAt(project, "retries"), 0, 100),
                options.has("fail-fast"),
                {},
                interrupts.asCancellation()};
    suite.run = [&](const PlannedTest& test) {
        return options.has("port") ? runOnHost(test, port, suite.cancelled)
                                   : runInFreshApp(test, log, suite.cancelled);
    };
    Progress progress(tests.size(), options.has("json"));
    report.outcomes = suite.runAll(tests, progress);
    failSharedPictures(report.outcomes);
    const bool hasTraces = std::ranges::any_of(report.outcomes, [](const TestOutcome& each) {
        return each.result.contains("trace") || !each.earlier.empty();
    });
    progress.finish((hasTraces ? "Report: " + (outFolder / "index.html").string() + "\n" : "") +
                    summaryOf(report.outcomes));
    if (options.has("json"))
        std::cout << compactJson(encodeReport(report)) << "\n";
    writeReports(report, outFolder, options.text("junit", textAt(project, "junit")));
    if (interrupts.received() != 0)
        return 128 + interrupts.received();
    return exitCodeOf(report.outcomes, options.has("fail-on-flaky") || flagAt(project, "failOnFlaky"));
}

} // namespace reprise::commands
