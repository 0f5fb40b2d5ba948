#include "formats/reports/report.h"

#include "formats/base/text.h"
#include "formats/codec/model_json.h"
#include "formats/files/cases.h"

#include <array>
#include <cmath>

namespace reprise {
namespace {

/// Whether the test has run and found fault with the app. Any other failure says nothing about a known bug.
bool isVerdictOnApp(const RunResult& failure) {
    const bool appWasDriven = failure.recording && !(failure.appGone && failure.steps.value_or(0) == 0);
    constexpr std::array verdicts{Reason::NotFound,    Reason::Ambiguous,  Reason::NotActionable,
                                  Reason::Expectation, Reason::AppCrashed, Reason::AppUnresponsive,
                                  Reason::AppError,    Reason::Timeout};
    return appWasDriven && std::ranges::count(verdicts, failure.reason.value_or(Reason::Failed)) > 0;
}

bool holdsLineDiff(const Strings& details) {
    const std::string lines = "\n" + joined(details, "\n");
    return lines.find("\n- ") != std::string::npos || lines.find("\n+ ") != std::string::npos;
}

/// Empty if there is no content.
std::string labelledLine(const std::string& label, const std::string& content) {
    return content.empty() ? "" : label + ": " + content + "\n";
}

/// Every line moves by the same amount, so that a diff stays aligned.
std::string describeDetails(const Strings& details) {
    std::string text;
    for (const std::string& detail : details)
        text += indentedLines(detail);
    return text;
}

/// Empty for a long value that the details show as a diff.
std::string describeChecked(const std::optional<CheckedValue>& value, const StepResult& result) {
    constexpr std::size_t longestBesideDiff = 200;
    constexpr std::size_t longestAlone = 2000;
    const std::string text = value ? compactJson(toJsonValue(value)) : "";
    return text.size() > longestBesideDiff && holdsLineDiff(result.details) ? ""
                                                                            : clipped(text, longestAlone);
}

std::string describeSoftFailure(const SoftFailure& soft, const RunResult& result) {
    const bool isToldAbove = soft.check == result.check && soft.details == result.details;
    return "soft check " + soft.check + ": " + soft.sentence + "\n" +
           indentedLines(nameOf(soft.reason) + ": " + soft.message + "\n" +
                         (isToldAbove ? "" : describeDetails(soft.details)));
}

} // namespace

TestOutcome outcomeFor(const TestHeader& header, const std::string& name, const std::string& file) {
    return {.name = name,
            .file = validUtf8(file),
            .caseName = soleCaseOf(header),
            .skip = header.skip.value_or(""),
            .knownFailure = header.knownFailure.value_or("")};
}

void TestOutcome::setResult(RunResult ofTry) {
    if (ofTry.passed && !knownFailure.empty())
        ofTry.fail(Reason::Failed, "the test passed, but is marked as a known failure (" + knownFailure +
                                       "). If the bug has been mended, take 'knownFailure' out");
    result = std::move(ofTry);
}

TestStatus TestOutcome::status() const {
    if (!result)
        return TestStatus::Skipped;
    if (!result->passed)
        return !knownFailure.empty() && isVerdictOnApp(*result) ? TestStatus::KnownFailure
                                                                : TestStatus::Failed;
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

std::string describeCause(const StepResult& result) {
    std::string text = reasonNameOf(result) + ": " + result.message + "\n" + describeDetails(result.details);
    if (!result.stack.empty())
        text += "stack, innermost first:\n  " + joined(result.stack, "\n  ") + "\n";
    text += labelledLine("expected", describeChecked(result.expected, result));
    text += labelledLine("actual", describeChecked(result.actual, result));
    if (result.successor)
        text += labelledLine("likely successor",
                             compactJson(toJsonValue(result.successor)) + ". `reprise repair` can prove it.");
    return text;
}

std::string describeEvidence(const RunResult& result) {
    std::string text = labelledLine("difference", result.difference) +
                       labelledLine("picture", result.picture) + labelledLine("outline", result.outline) +
                       labelledLine("trace", result.trace);
    if (const std::string output = result.output.value_or(""); !output.empty())
        text += "app output:\n" + indentedLines(output);
    return text + describeCommandOutput(result);
}

std::string describeFailure(const RunResult& result) {
    std::string text;
    if (result.step)
        text = labelledLine("step " + std::to_string(*result.step), result.sentence) +
               labelledLine("check " + result.check, result.checkSentence);
    text += describeCause(result);
    for (const SoftFailure& soft : result.softFailures)
        text += describeSoftFailure(soft, result);
    return text + describeEvidence(result);
}

std::string describeFailureIndented(const RunResult& result) {
    return indentedLines(describeFailure(result));
}

std::string describeRemarks(const RunResult& result) {
    std::string text = result.warning.empty() ? "" : "warning: " + result.warning + "\n";
    for (const std::string& warning : result.warnings)
        text.append("warning: ").append(warning).append("\n");
    for (const std::string& note : result.notes)
        text.append("note: ").append(note).append("\n");
    return text;
}

std::string describeCommandOutput(const RunResult& result) {
    std::string text;
    for (const CommandOutput& command : result.commandOutput)
        if (!command.output.empty())
            text += "output of " + command.name + ":\n" + indentedLines(command.output);
    return text;
}

std::string indentedLines(std::string text) {
    text.erase(text.find_last_not_of('\n') + 1);
    return text.empty() ? "" : "  " + replaced(text, "\n", "\n  ") + "\n";
}

std::string summaryOf(const std::vector<TestOutcome>& outcomes) {
    Strings counts;
    for (const auto status :
         {TestStatus::Passed, TestStatus::Failed, TestStatus::Flaky, TestStatus::Skipped}) {
        const auto count = countOf(outcomes, status);
        if (count > 0 || status == TestStatus::Passed || status == TestStatus::Failed)
            counts.push_back(std::to_string(count) + " " + nameOf(status));
    }
    if (const auto known = countOf(outcomes, TestStatus::KnownFailure); known > 0)
        counts.push_back(counted(known, "known failure"));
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
