#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "cli/runner/status_line.h"
#include "engine/os/private_network.h"
#include "engine/tools/exploring.h"
#include "formats/steps/step_json.h"

#include <iostream>

namespace reprise::commands {
namespace {

constexpr const char* testDataWarning = "The explorer presses every button that it finds, also those that "
                                        "delete, send or pay. The app must point at "
                                        "test data.";

std::vector<Option> exploreOptions() {
    std::vector<Option> known{
        {"time", "SECONDS", "How long to explore (60). Confirming and shrinking come after that"},
        {"actions", "N", "Stop after this many, if the time is not up before"},
        {"seed", "N", "Decides its choices (a new one each time)"},
        {"jobs", "N", "Explore this many apps at once (1)"},
        {"no-tests", "", "Start only from a fresh app, and not from the ends of tests"},
        {"network", "", "Let the app use this machine's network"},
        {"strategy", "guided|random", "random takes every move with the same chance, as a baseline"},
        {"json", "", "Print the report as JSON"}};
    for (const auto& more : {filterOptions(), appOptions()})
        known.insert(known.end(), more.begin(), more.end());
    std::erase_if(known, [](const Option& option) { return option.name == "last-failed"; });
    return known;
}

std::vector<PlannedTest> testsToStartFrom(const Options& options, const ProjectConfig& project) {
    const fs::path folder = testsFolderFor(options, project);
    const bool hasTests =
        !options.words.empty() || (fs::is_directory(folder) && !testFilesIn(folder).empty());
    const bool namesApp = !options.app.empty() || !project.app.command.empty();
    if (!hasTests || (options.has("no-tests") && namesApp && options.words.empty()))
        return {appWithoutTest(options, project)};
    std::vector<PlannedTest> tests = selectTests(options, project);
    for (PlannedTest& test : tests)
        if (options.has("no-tests"))
            test.loaded.test.entries = {};
    return tests;
}

AppConfig appChosenIn(const Options& options) {
    AppConfig app{.command = options.app, .plugins = options.all("plugin")};
    if (options.has("screen"))
        app.screen = enumNamed<ScreenKind>(options.text("screen"));
    if (options.has("children"))
        app.children = true;
    return app;
}

/// Away from a terminal it prints a count only now and then. Thread-safe.
class ExploreProgress {
public:
    void operator()(const std::string& status) {
        constexpr std::chrono::seconds interval{5};
        const std::lock_guard lock(mutex_);
        const auto now = std::chrono::steady_clock::now();
        if (line_.isLive()) {
            line_.print({}, status);
        } else if (now - lastPrinted_ >= interval) {
            lastPrinted_ = now;
            line_.print(withoutControlCharacters(status) + "\n");
        }
    }
    void end() const { line_.print({}); }

private:
    std::mutex mutex_;
    StatusLine line_{true};
    std::chrono::steady_clock::time_point lastPrinted_;
};

} // namespace

int explore(const Words& arguments) {
    Options options(
        arguments, "explore [PATH…] [OPTIONS] [-- APP [ARG…]]",
        std::string("Drive a fresh app by itself, also from the ends of these tests, and write each "
                    "crash, freeze, app error and broken invariant as a short test. ") +
            testDataWarning,
        exploreOptions());
    const ProjectConfig project = projectDefaults();
    options.setDefault("jobs", std::to_string(project.jobs.value_or(1)));
    ExploreRequest request{
        .settings =
            {std::chrono::seconds(options.number("time", 60, 1, 86'400)),
             options.number("seed", std::random_device()() % 1'000'000, 0, ExploreSettings::largestSeed),
             static_cast<std::size_t>(jobsFrom(options)),
             enumNamed<ExploreStrategy>(options.choice("strategy", enumNames<ExploreStrategy>())).value(),
             project.invariants, project.avoid,
             static_cast<std::size_t>(options.number("actions", INT64_MAX, 1, INT64_MAX))},
        .tests = testsToStartFrom(options, project),
        .chosenApp = appChosenIn(options),
        .outFolder = outFolderFor(options, project)};

    // Hundreds of windows a minute must not take the keyboard from whoever sits at the display.
    for (PlannedTest& test : request.tests)
        test.app.ownScreen = test.app.ownScreen || (!test.app.offscreen && !options.has("headed"));

    std::cerr << testDataWarning << "\n";
    if (const auto refusal = options.has("network") ? std::nullopt : enterPrivateNetwork()) {
        request.warnings.push_back(
            "the app could use the network, because this system gives it none of its own (" + *refusal + ")");
        std::cerr << "reprise: warning: " << request.warnings.back() << ".\n";
    }
    std::cerr << "Exploring for " << request.settings.time.count() / 1000 << " s from seed "
              << request.settings.seed << (hasPrivateNetwork() ? ", with no network" : "") << ".\n";

    const Interrupts interrupts;
    ExploreProgress progress;
    request.cancelled = interrupts.asCancellation();
    request.onProgress = std::ref(progress);
    const Exploration exploration = exploreAndReport(std::move(request));
    progress.end();
    std::cout << (options.has("json") ? compactJson(toJsonValue(exploration))
                                      : withoutControlCharacters(describeExploration(exploration)))
              << "\n";
    if (interrupts.received() != 0)
        return interrupts.exitCode();
    return exploration.findings.empty() ? exit_code::fine : exit_code::failed;
}

} // namespace reprise::commands
