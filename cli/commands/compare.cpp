#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/progress.h"
#include "cli/runner/selection.h"
#include "engine/tools/build_comparer.h"
#include "formats/codec/codec.h"

#include <iostream>

namespace reprise::commands {
namespace {

/// `git bisect run` skips a commit for 125, and stops for 128. It takes any other code but 0 for a bad
/// commit.
constexpr int bisectSkips = 125;
constexpr int bisectStops = 128;

int exitCodeOfComparison(BuildVerdict verdict) {
    if (verdict == BuildVerdict::Same)
        return exit_code::fine;
    if (verdict == BuildVerdict::Differs)
        return exit_code::failed;
    return verdict == BuildVerdict::OldDoesNotStart || verdict == BuildVerdict::Failed ? bisectStops
                                                                                       : bisectSkips;
}

Options optionsOfCompare(const Words& arguments) {
    std::vector<Option> known{
        {"old", "COMMAND", "The build to compare with"},
        {"new", "COMMAND", "The build that may have changed"},
        {"ignore", "PATTERN", "A regular expression for text that is meant to differ; may be repeated"},
        {"ignore-time", "", "Do not compare how long the steps take"},
        {"jobs", "N", "How many tests to compare at once (1)"},
        {"json", "", "Print the comparison as JSON"}};
    for (const auto& more : {filterOptions(), appOptions()})
        known.insert(known.end(), more.begin(), more.end());
    return {arguments, "compare [PATH…] --old 'COMMAND' --new 'COMMAND' [OPTIONS]",
            "Replay tests on two builds, and report each step whose effects, output or time differ. The exit "
            "code suits `git bisect run`: 0 the same, 4 different, 125 the new build cannot be judged, 128 "
            "bad usage or no old build.",
            known};
}

int runComparison(const Words& arguments) {
    Options options = optionsOfCompare(arguments);
    if (!options.has("old") || !options.has("new") || !options.app.empty())
        throw UsageError("name both builds, and no app after --: reprise compare --old 'old/app' --new "
                         "'build/app'");
    const ProjectConfig project = projectDefaults();
    options.setDefault("jobs", std::to_string(project.jobs.value_or(1)));
    CompareSettings settings{.oldCommand = options.command("old", "the old build"),
                             .newCommand = options.command("new", "the new build"),
                             .outFolder = outFolderFor(options, project),
                             .jobs = static_cast<std::size_t>(jobsFrom(options)),
                             .ignored = options.all("ignore"),
                             .comparesTime = !options.has("ignore-time")};
    const std::vector<PlannedTest> tests = selectTests(options, project);

    const Interrupts interrupts;
    Progress progress(tests.size(), options.has("json"));
    settings.cancelled = interrupts.asCancellation();
    settings.onProgress = [&](const std::string& status) { progress.isNow(status); };
    settings.onCompared = [&](const ComparedTest& test) { progress.ended(describeComparedTest(test)); };
    const BuildComparison comparison = compareBuilds(tests, settings);
    progress.finish(
        (comparison.page.empty() ? "No report: " + comparison.noPage : "Report: " + comparison.page) + "\n" +
        summaryOf(comparison));
    if (options.has("json"))
        std::cout << compactJson(toJsonValue(comparison)) << "\n";
    return interrupts.received() != 0 ? interrupts.exitCode() : exitCodeOfComparison(comparison.verdict);
}

} // namespace

int compare(const Words& arguments) {
    try {
        return runComparison(arguments);
    } catch (const std::exception& error) {
        // With the usual 1 or 2, a bisection would blame whichever commit it is at.
        std::cerr << "reprise: " << error.what() << "\n";
        return bisectStops;
    }
}

} // namespace reprise::commands
