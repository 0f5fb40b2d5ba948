#include "formats/reports/build_comparison.h"

#include "formats/base/text.h"
#include "formats/reports/report.h"

#include <algorithm>

namespace reprise {
namespace {

std::string describeSideOfDifference(const std::string& label, const Strings& lines) {
    constexpr std::size_t mostLines = 6;
    constexpr std::size_t longestLine = 300;
    std::string text;
    for (std::size_t at = 0; at < std::min(lines.size(), mostLines); ++at)
        text += label + clipped(lines[at], longestLine) + "\n";
    if (lines.size() > mostLines)
        text += label + "… and more\n";
    return text;
}

} // namespace

BuildComparison comparisonOf(std::vector<ComparedTest> tests) {
    using enum BuildVerdict;
    BuildComparison comparison{.tests = std::move(tests)};
    for (const ComparedTest& test : comparison.tests) {
        comparison.steps += test.steps;
        comparison.comparedSteps += test.comparedSteps;
        comparison.differingSteps += test.differing.size();
    }
    for (const BuildVerdict verdict : {Differs, Failed, OldDoesNotStart, NewDoesNotStart, Unsteady, Same})
        if (std::ranges::count(comparison.tests, verdict, &ComparedTest::verdict) > 0) {
            comparison.verdict = verdict;
            break;
        }
    return comparison;
}

std::string verdictWordOf(const ComparedTest& test) {
    if (test.verdict == BuildVerdict::Same)
        return test.comparedSteps == test.steps ? "SAME" : "PARTLY SAME";
    if (test.verdict == BuildVerdict::Differs)
        return "DIFFERS";
    return test.verdict == BuildVerdict::Unsteady ? "UNSTEADY" : "NOT COMPARED";
}

std::string describeExtent(const ComparedTest& test) {
    return std::to_string(test.comparedSteps) + " of " + counted(test.steps, "step") + " compared" +
           (test.runs > 0 ? ", in " + counted(test.runs, "run") + " on each build" : "");
}

std::string titleOf(const DifferingStep& step, const ComparedTest& test) {
    const bool isOfTest = step.step > 0 && step.step <= test.steps;
    return (isOfTest ? "Step " + std::to_string(step.step) + ": " : "") + step.sentence;
}

std::string describeComparedTest(const ComparedTest& test) {
    std::string lines;
    for (const DifferingStep& step : test.differing) {
        std::string sides;
        for (const DifferingLines& difference : step.differences)
            sides += describeSideOfDifference(nameOf(difference.kind) + ", old: ", difference.inOld) +
                     describeSideOfDifference(nameOf(difference.kind) + ", new: ", difference.inNew);
        lines += titleOf(step, test) + "\n" + indentedLines(sides);
    }
    for (const std::string& note : test.notes)
        lines += note + "\n";
    return verdictWordOf(test) + " " + test.name + " (" + test.file + ", " + describeExtent(test) + ")\n" +
           indentedLines(lines);
}

std::string summaryOf(const BuildComparison& comparison) {
    const std::string extent = " Compared " + std::to_string(comparison.comparedSteps) + " of " +
                               counted(comparison.steps, "step") + " in " +
                               counted(comparison.tests.size(), "test") + ".";
    switch (comparison.verdict) {
    case BuildVerdict::Same:
        return "No difference was found." + extent;
    case BuildVerdict::Differs:
        return "The builds differ at " + counted(comparison.differingSteps, "step") + "." + extent;
    case BuildVerdict::Unsteady:
        return "No verdict: one build fails now and then where the other never does." + extent;
    case BuildVerdict::NewDoesNotStart:
        return "No verdict: the new build could not be started." + extent;
    case BuildVerdict::OldDoesNotStart:
        return "No verdict: the old build could not be started." + extent;
    case BuildVerdict::Failed:
        return "No verdict: the comparison itself has failed." + extent;
    case BuildVerdict::NotCompared:
        break;
    }
    return "No verdict: the builds were not compared." + extent;
}

} // namespace reprise
