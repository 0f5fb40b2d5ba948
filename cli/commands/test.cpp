#include "cli/commands/commands.h"
#include "cli/interrupts.h"
#include "cli/runner/test_run.h"
#include "engine/run/test_store.h"
#include "formats/refusal.h"
#include "formats/report.h"
#include "formats/text.h"

#include <iostream>
#include <set>

namespace reprise::commands {
namespace {

std::vector<fs::path> filesNamed(const Words& paths) {
    std::vector<fs::path> files;
    for (const auto& path : paths.empty() ? Words{"uitest"} : paths) {
        if (!fs::exists(path))
            throw UsageError("there is no test or folder " + inQuotes(path) +
                             ". Export a recording first, or name where the tests are.");
        const auto found = fs::is_directory(path) ? testFilesIn(path) : std::vector<fs::path>{path};
        if (found.empty())
            throw UsageError("found no .json test under " + path + ".");
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

AppSpec appFor(const fs::path& file, const TestHeader& header, const Options& options) {
    const json::object& app = objectAt(header, "app");
    const fs::path folder = fs::absolute(file).parent_path();
    AppSpec spec{.command = options.app,
                 .folders = {fs::current_path()},
                 .fresh = true,
                 .offscreen = !options.has("headed") && !std::getenv("QT_QPA_PLATFORM"),
                 .output = AppSpec::Output::Kept,
                 .startTimeout = std::chrono::seconds(options.number("start-timeout", 20, 1, 3600))};
    if (spec.command.empty()) {
        spec.command = textsAt(app, "command");
        spec.folders.insert(spec.folders.begin(), folder);
    }
    if (spec.command.empty() && !options.has("list"))
        throw badInput(file.string() + ": the test does not say which app to start. Add \"app\": "
                                       "{\"command\": [...]}, or name it after --.");
    for (const auto& variable : objectAt(app, "env"))
        spec.environment[variable.key()] = variable.value().as_string();
    if (app.contains("files"))
        spec.files = folder / textAt(app, "files");
    return spec;
}

/// Every file is read before any app starts, and every fault is reported.
std::vector<PlannedTest> plan(const Options& options) {
    std::vector<PlannedTest> tests;
    Words faults;
    for (const auto& file : filesNamed(options.words)) {
        try {
            events::Loaded loaded = loadTestFile(file, "runner");
            const TestHeader header = loaded.test.header;
            tests.push_back({file, textAt(header, "name", file.stem().string()), std::move(loaded),
                             appFor(file, header, options)});
        } catch (const Refusal& refusal) {
            faults.emplace_back(refusal.what());
        }
    }
    if (!faults.empty())
        throw UsageError(joined(faults, "\nreprise: "));

    const std::string shard = options.text("shard", "1/1");
    const auto shards = parseNumber(shard.substr(shard.find('/') + 1), "N in --shard I/N", 1, 10'000);
    const auto own = parseNumber(shard.substr(0, shard.find('/')), "I in --shard I/N", 1, shards);
    std::vector<PlannedTest> runs;
    std::set<std::string> stems;
    for (std::int64_t round = options.number("repeat", 1, 1, 100'000); round > 0; --round) {
        for (auto index = own - 1; index < std::ssize(tests); index += shards) {
            runs.push_back(tests[index]);
            const std::string base =
                slug(runs.back().name, '-').empty() ? "test" : slug(runs.back().name, '-').substr(0, 100);
            const std::string stem =
                stems.insert(base).second ? base : base + "." + std::to_string(runs.size());
            runs.back().evidence = fs::absolute(options.text("out-dir", "reprise-out")) / stem;
        }
    }
    return runs;
}

void print(const TestOutcome& outcome) {
    const bool passed = flagAt(outcome.result, "passed");
    std::cout << (passed ? "PASS " : "FAIL ") << outcome.name << " (" << outcome.file << ", "
              << numberAt(outcome.result, "ms") << " ms)";
    if (std::string failure = passed ? "" : describeFailure(outcome.result); !failure.empty()) {
        failure.pop_back();
        std::cout << "\n  " << replaced(failure, "\n", "\n  ");
    }
    std::cout << std::endl;
}

std::vector<TestOutcome> runAll(const std::vector<PlannedTest>& tests, std::int64_t jobs,
                                const Cancelled& cancelled) {
    EventLog log;
    std::vector<TestOutcome> outcomes(tests.size());
    std::atomic<std::size_t> next = 0;
    std::mutex printing;
    const auto work = [&] {
        for (std::size_t index = next++; index < tests.size() && !cancelled(); index = next++) {
            outcomes[index] = {tests[index].name, tests[index].file.string(),
                               runInFreshApp(tests[index], log, cancelled)};
            const std::lock_guard lock(printing);
            print(outcomes[index]);
        }
    };
    {
        std::vector<std::jthread> workers(static_cast<std::size_t>(jobs));
        for (auto& worker : workers)
            worker = std::jthread(work);
    }
    std::erase_if(outcomes, [](const TestOutcome& outcome) { return outcome.result.empty(); });
    return outcomes;
}

} // namespace

int test(const Words& arguments) {
    const Options options(
        arguments, "test [PATH…] [OPTIONS] [-- APP [ARG…]]",
        "Replay the tests in these files and folders (uitest), each in a fresh app with a fresh home.",
        {{"junit", "FILE", "Write a JUnit report"},
         {"out-dir", "DIR", "Where a failure's picture and outline go (reprise-out)"},
         {"jobs", "N", "Run this many at once (1)"},
         {"repeat", "N", "Run each test this many times (1)"},
         {"shard", "I/N", "Run every Nth test, starting with the Ith"},
         {"headed", "", "Show the app on the display, instead of running it offscreen"},
         {"list", "", "Read and list the tests, and run none"},
         {"start-timeout", "SECONDS", "How long an app may take to start (20)"}});
    if (options.has("headed") && !hasDisplay())
        throw UsageError("--headed needs a display. Start one, such as with xvfb-run.");
    const auto tests = plan(options);
    if (options.has("list")) {
        for (const auto& test : tests)
            std::cout << test.name << " (" << test.file.string() << ", "
                      << counted(test.loaded.test.entries.size(), "step") << ")\n";
        return exit_code::fine;
    }
    const Interrupts interrupts;
    const auto outcomes = runAll(tests, options.number("jobs", 1, 1, 256), interrupts.asCancellation());
    const auto count = [&](const auto& counts) {
        return std::ranges::count_if(outcomes, counts, &TestOutcome::result);
    };
    const auto passed = count([](const json::object& result) { return flagAt(result, "passed"); });
    const auto failed = std::ssize(outcomes) - passed;
    std::cout << passed << " passed, " << failed << " failed";
    if (outcomes.size() < tests.size())
        std::cout << ", " << tests.size() - outcomes.size() << " skipped";
    std::cout << std::endl;
    if (options.has("junit"))
        writeAtomically(options.text("junit"), writeJUnit(outcomes), Existing::Replace);
    if (interrupts.received() != 0)
        return 128 + interrupts.received();
    if (failed == 0)
        return exit_code::fine;
    return failed == count([](const json::object& result) { return textAt(result, "reason") == "NO_APP"; })
               ? exit_code::unreachable
               : exit_code::failed;
}

} // namespace reprise::commands
