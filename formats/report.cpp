#include "formats/report.h"

#include "formats/text.h"

namespace reprise {
namespace {

std::string attribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + escapeMarkup(value) + "\"";
}

std::string seconds(std::int64_t milliseconds) {
    return std::to_string(milliseconds / 1000) + "." + std::to_string(1000 + milliseconds % 1000).substr(1);
}

std::string testCase(const TestOutcome& outcome) {
    const json::object& result = outcome.result;
    std::string xml = "    <testcase" + attribute("name", outcome.name) +
                      attribute("classname", outcome.file) + attribute("file", outcome.file) +
                      attribute("time", seconds(numberAt(result, "ms")));
    if (flagAt(result, "passed"))
        return xml + "/>\n";
    xml += ">\n      <failure" + attribute("type", textAt(result, "reason")) +
           attribute("message", textAt(result, "message")) + ">" +
           escapeMarkup(describeFailure(result), false) + "</failure>\n";
    if (result.contains("picture"))
        xml +=
            "      <system-out>[[ATTACHMENT|" + escapeMarkup(textAt(result, "picture")) + "]]</system-out>\n";
    return xml + "    </testcase>\n";
}

} // namespace

std::string describeFailure(const json::object& result) {
    std::string text;
    if (const auto* step = result.if_contains("step")) {
        text += "step " + compactJson(*step) + ": " + textAt(result, "sentence") + "\n";
        if (result.contains("check"))
            text += "check " + textAt(result, "check") + ": " + textAt(result, "checkSentence") + "\n";
    }
    text += textAt(result, "reason") + ": " + textAt(result, "message") + "\n";
    for (const auto& detail : textsAt(result, "details"))
        text += "  " + detail + "\n";
    for (const std::string key : {"expected", "actual"})
        if (const auto* value = result.if_contains(key))
            text += key + ": " + compactJson(*value) + "\n";
    for (const std::string key : {"picture", "outline"})
        if (result.contains(key))
            text += key + ": " + textAt(result, key) + "\n";
    if (std::string output = textAt(result, "output"); !output.empty()) {
        output.erase(output.find_last_not_of('\n') + 1);
        text += "app output:\n  " + replaced(output, "\n", "\n  ") + "\n";
    }
    return text;
}

std::string writeJUnit(const std::vector<TestOutcome>& outcomes) {
    std::string cases;
    std::size_t failures = 0;
    std::int64_t milliseconds = 0;
    for (const auto& outcome : outcomes) {
        cases += testCase(outcome);
        failures += flagAt(outcome.result, "passed") ? 0 : 1;
        milliseconds += numberAt(outcome.result, "ms");
    }
    const std::string totals = attribute("name", "reprise") +
                               attribute("tests", std::to_string(outcomes.size())) +
                               attribute("failures", std::to_string(failures)) + attribute("errors", "0") +
                               attribute("time", seconds(milliseconds));
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n  <testsuite" + totals +
           ">\n" + cases + "  </testsuite>\n</testsuites>\n";
}

} // namespace reprise
