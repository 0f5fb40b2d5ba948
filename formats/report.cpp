#include "formats/report.h"

#include "formats/json_source.h"
#include "formats/pages/page.h"
#include "formats/text.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::int64_t reportVersion = 1;

std::string seconds(std::int64_t milliseconds) {
    return std::to_string(milliseconds / 1000) + "." + std::to_string(1000 + milliseconds % 1000).substr(1);
}

std::int64_t countOf(const std::vector<TestOutcome>& outcomes, const char* status) {
    return std::ranges::count(outcomes, status, &TestOutcome::status);
}

std::string failureElement(const std::string& name, const json::object& result) {
    return "      " +
           tag(name, words(describeFailure(result)),
               attribute("type", textAt(result, "reason")) +
                   attribute("message", textAt(result, "message"))) +
           "\n";
}

std::string testCase(const TestOutcome& outcome) {
    const std::string status = outcome.status();
    std::string inner = status == "failed"    ? failureElement("failure", outcome.result)
                        : status == "skipped" ? "      <skipped/>\n"
                                              : "";
    for (const auto& earlier : outcome.earlier)
        inner += failureElement(status == "flaky" ? "flakyFailure" : "rerunFailure", earlier);
    const json::object& shown = status == "flaky" ? outcome.earlier.back() : outcome.result;
    std::string notes = status == "flaky" ? "FLAKY: it passed only on try " +
                                                std::to_string(outcome.earlier.size() + 1) + ".\n"
                                          : "";
    for (const char* key : {"picture", "trace"})
        if (shown.contains(key))
            notes += "[[ATTACHMENT|" + textAt(shown, key) + "]]\n";
    if (!notes.empty())
        inner += "      " + tag("system-out", words(notes)) + "\n";
    const std::string opening = "    <testcase" + attribute("name", outcome.name) +
                                attribute("classname", outcome.file) +
                                attribute("time", seconds(numberAt(outcome.result, "ms")));
    return opening + (inner.empty() ? "/>\n" : ">\n" + inner + "    </testcase>\n");
}

} // namespace

std::string TestOutcome::status() const {
    return result.empty()              ? "skipped"
           : !flagAt(result, "passed") ? "failed"
           : earlier.empty()           ? "passed"
                                       : "flaky";
}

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
    if (const auto* successor = result.if_contains("successor"))
        text += "likely successor: " + compactJson(*successor) + ". `reprise repair` can prove it.\n";
    for (const std::string key : {"difference", "picture", "outline", "trace"})
        if (result.contains(key))
            text += key + ": " + textAt(result, key) + "\n";
    if (std::string output = textAt(result, "output"); !output.empty()) {
        output.erase(output.find_last_not_of('\n') + 1);
        text += "app output:\n  " + replaced(output, "\n", "\n  ") + "\n";
    }
    return text;
}

std::string summaryOf(const std::vector<TestOutcome>& outcomes) {
    std::string text = std::to_string(countOf(outcomes, "passed")) + " passed, " +
                       std::to_string(countOf(outcomes, "failed")) + " failed";
    for (const char* status : {"flaky", "skipped"})
        if (const auto count = countOf(outcomes, status))
            text.append(", ").append(std::to_string(count)).append(" ").append(status);
    return text;
}

std::string writeJUnit(const std::vector<TestOutcome>& outcomes) {
    std::string cases;
    std::int64_t milliseconds = 0;
    for (const auto& outcome : outcomes) {
        cases += testCase(outcome);
        milliseconds += numberAt(outcome.result, "ms");
    }
    const std::string totals = attribute("name", "reprise") +
                               attribute("tests", std::to_string(outcomes.size())) +
                               attribute("failures", std::to_string(countOf(outcomes, "failed"))) +
                               attribute("errors", "0") + attribute("time", seconds(milliseconds));
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + totals + ">\n  <testsuite" + totals +
           attribute("skipped", std::to_string(countOf(outcomes, "skipped"))) + ">\n" + cases +
           "  </testsuite>\n</testsuites>\n";
}

json::object encodeReport(const SuiteReport& report) {
    json::object whole{{"version", reportVersion}, {"shard", report.shard}, {"shards", report.shards}};
    if (!report.selection.empty())
        whole["selection"] = report.selection;
    for (const char* status : {"passed", "failed", "flaky", "skipped"})
        whole[status] = countOf(report.outcomes, status);
    json::array& tests = whole["tests"].emplace_array();
    for (const auto& outcome : report.outcomes)
        tests.push_back(
            json::object{{"name", outcome.name},
                         {"file", outcome.file},
                         {"status", outcome.status()},
                         {"result", outcome.result},
                         {"earlier", json::array(outcome.earlier.begin(), outcome.earlier.end())}});
    return whole;
}

SuiteReport decodeReport(std::string_view bytes, const std::string& fileName) {
    const JsonSource source(bytes, fileName);
    const json::object whole = source.value().is_object() ? source.value().get_object() : json::object();
    if (!whole.contains("tests") || !whole.contains("shards") ||
        !std::ranges::all_of(arrayAt(whole, "tests"), &json::value::is_object))
        throw badInput(fileName + " is not the results.json of `reprise test`.");
    if (numberAt(whole, "version") > reportVersion)
        throw badInput(fileName + " is newer than this Reprise. Upgrade Reprise.");
    SuiteReport report{
        {}, numberAt(whole, "shard", 1), numberAt(whole, "shards", 1), textAt(whole, "selection")};
    for (const auto& item : arrayAt(whole, "tests")) {
        const json::object& test = item.get_object();
        report.outcomes.push_back({textAt(test, "name"), textAt(test, "file"), objectAt(test, "result")});
        for (const auto& earlier : arrayAt(test, "earlier"))
            if (earlier.is_object())
                report.outcomes.back().earlier.push_back(earlier.get_object());
    }
    return report;
}

} // namespace reprise
