#include "formats/reports/junit.h"

#include "formats/reports/markup.h"

namespace reprise {
namespace {

std::string asSeconds(std::int64_t milliseconds) {
    return std::to_string(milliseconds / 1000) + "." + std::to_string(1000 + milliseconds % 1000).substr(1);
}

std::string failureElement(const std::string& name, const RunResult& result) {
    return "      " +
           tag(name, words(describeFailure(result)),
               attribute("type", reasonNameOf(result)) + attribute("message", result.message)) +
           "\n";
}

std::string notesOn(const TestOutcome& outcome) {
    std::string notes;
    if (outcome.status() == TestStatus::Flaky)
        notes = "FLAKY: it passed only on try " + std::to_string(outcome.earlier.size() + 1) + ".\n";
    for (const auto& warning : outcome.result ? outcome.result->warnings : Strings())
        notes += "warning: " + warning + "\n";
    if (const RunResult* shown = outcome.tryToShow())
        for (const auto& file : {shown->picture, shown->trace})
            if (!file.empty())
                notes += "[[ATTACHMENT|" + file + "]]\n";
    return notes;
}

std::string testCase(const TestOutcome& outcome) {
    std::string inner;
    if (!outcome.result)
        inner = "      <skipped/>\n";
    else if (!outcome.result->passed)
        inner = failureElement("failure", *outcome.result);
    for (const auto& earlier : outcome.earlier)
        inner +=
            failureElement(outcome.status() == TestStatus::Flaky ? "flakyFailure" : "rerunFailure", earlier);
    if (const std::string notes = notesOn(outcome); !notes.empty())
        inner += "      " + tag("system-out", words(notes)) + "\n";
    const std::string opening = "    <testcase" + attribute("name", outcome.name) +
                                attribute("classname", outcome.file) +
                                attribute("time", asSeconds(outcome.milliseconds()));
    return opening + (inner.empty() ? "/>\n" : ">\n" + inner + "    </testcase>\n");
}

} // namespace

std::string writeJUnit(const std::vector<TestOutcome>& outcomes) {
    std::string cases;
    std::int64_t milliseconds = 0;
    for (const auto& outcome : outcomes) {
        cases += testCase(outcome);
        milliseconds += outcome.milliseconds();
    }
    const std::string totals = attribute("name", "reprise") +
                               attribute("tests", std::to_string(outcomes.size())) +
                               attribute("failures", std::to_string(countOf(outcomes, TestStatus::Failed))) +
                               attribute("errors", "0") + attribute("time", asSeconds(milliseconds));
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n  <testsuite" + totals +
           attribute("skipped", std::to_string(countOf(outcomes, TestStatus::Skipped))) + ">\n" + cases +
           "  </testsuite>\n</testsuites>\n";
}

} // namespace reprise
