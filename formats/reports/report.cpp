#include "formats/reports/report.h"

#include "formats/base/text.h"
#include "formats/codec/model_json.h"

#include <cmath>

namespace reprise {

TestStatus TestOutcome::status() const {
    if (!result)
        return TestStatus::Skipped;
    if (!result->passed)
        return TestStatus::Failed;
    return earlier.empty() ? TestStatus::Passed : TestStatus::Flaky;
}

const RunResult* TestOutcome::tryToShow() const {
    if (status() == TestStatus::Flaky)
        return &earlier.back();
    return result ? &*result : nullptr;
}

std::int64_t TestOutcome::milliseconds() const {
    return result ? std::llround(result->ms.value_or(0)) : 0;
}

std::int64_t countOf(const std::vector<TestOutcome>& outcomes, TestStatus status) {
    return std::ranges::count(outcomes, status, &TestOutcome::status);
}

std::string reasonNameOf(const StepResult& result) {
    return result.reason ? nameOf(*result.reason) : "";
}

std::string describeFailure(const RunResult& result) {
    std::string text;
    const auto addLine = [&](const std::string& label, const std::string& content) {
        if (!content.empty())
            text += label + ": " + content + "\n";
    };
    if (result.step) {
        addLine("step " + std::to_string(*result.step), result.sentence);
        addLine("check " + result.check, result.checkSentence);
    }
    text += reasonNameOf(result) + ": " + result.message + "\n";
    for (const auto& detail : result.details)
        text += "  " + detail + "\n";
    if (!result.stack.empty())
        text += "stack, innermost first:\n  " + joined(result.stack, "\n  ") + "\n";
    if (result.expected)
        addLine("expected", compactJson(toJsonValue(result.expected)));
    if (result.actual)
        addLine("actual", compactJson(toJsonValue(result.actual)));
    if (result.successor)
        addLine("likely successor",
                compactJson(toJsonValue(result.successor)) + ". `reprise repair` can prove it.");
    addLine("difference", result.difference);
    addLine("picture", result.picture);
    addLine("outline", result.outline);
    addLine("trace", result.trace);
    if (std::string output = result.output.value_or(""); !output.empty()) {
        output.erase(output.find_last_not_of('\n') + 1);
        text += "app output:\n  " + replaced(output, "\n", "\n  ") + "\n";
    }
    return text;
}

std::string describeFailureIndented(const RunResult& result) {
    const std::string text = describeFailure(result);
    return "  " + replaced(text.substr(0, text.size() - 1), "\n", "\n  ") + "\n";
}

std::string summaryOf(const std::vector<TestOutcome>& outcomes) {
    Strings counts;
    for (const auto status :
         {TestStatus::Passed, TestStatus::Failed, TestStatus::Flaky, TestStatus::Skipped}) {
        const auto count = countOf(outcomes, status);
        if (count > 0 || status == TestStatus::Passed || status == TestStatus::Failed)
            counts.push_back(std::to_string(count) + " " + nameOf(status));
    }
    return joined(counts, ", ");
}

TestStatus verdictAt(const StepPlace& place, const StepResult& result) {
    const bool actionFailed = !result.passed && result.check.empty();
    if (!place.check)
        return actionFailed ? TestStatus::Failed : TestStatus::Passed;
    if (actionFailed)
        return TestStatus::Skipped;
    for (std::size_t check = 0; check <= *place.check; ++check)
        if (result.check == StepPlace{place.step, check}.number())
            return check == *place.check ? TestStatus::Failed : TestStatus::Skipped;
    return TestStatus::Passed;
}

} // namespace reprise
