#include "formats/reports/pages/index_page.h"

#include "formats/base/text.h"
#include "formats/reports/markup.h"
#include "formats/reports/pages/page.h"

#include <filesystem>

namespace reprise {
namespace {

constexpr const char* indexStyle = R"css(
body{padding:20px 24px}table{width:100%;margin-top:14px;border-collapse:collapse}
th{text-align:left;color:var(--quiet);font-size:12px}td,th{padding:7px 14px 7px 0;border-bottom:1px solid var(--line);vertical-align:top}
td{white-space:nowrap}td:last-child{white-space:normal;width:60%;overflow-wrap:anywhere}
td pre{margin-top:6px}summary{cursor:pointer;color:var(--quiet);font-size:12px}.known-failure{color:var(--odd)}
)css";

std::string linkToFile(const std::string& file, const std::string& text, const std::string& folder) {
    if (file.empty())
        return words(text);
    std::string link = std::filesystem::path(file).lexically_proximate(folder).string();
    for (const auto& [sign, code] : {std::pair("%", "%25"), {"#", "%23"}, {"?", "%3F"}, {":", "%3A"}})
        link = replaced(link, sign, code);
    return tag("a", words(text), attribute("href", link));
}

std::string linkTo(const RunResult* result, const std::string& text, const std::string& folder) {
    return linkToFile(result ? result->trace : "", text, folder);
}

std::string preformatted(const std::string& text) {
    return text.empty() ? "" : tag("pre", words(text));
}

std::string causeBlock(const std::string& place, const std::string& message, const Strings& details) {
    return tag("div", (place.empty() ? "" : tag("small", words(place)) + "<br>") + words(message) +
                          preformatted(joined(details, "\n")));
}

std::string causeOf(const RunResult* result) {
    if (!result || result->passed)
        return {};
    std::string cause =
        causeBlock(result->step ? "Step " + std::to_string(*result->step) + ": " + result->sentence : "",
                   result->message, result->details);
    for (const SoftFailure& soft : result->softFailures)
        cause += causeBlock("Soft check " + soft.check + ": " + soft.sentence, soft.message,
                            soft.check == result->check && soft.details == result->details ? Strings()
                                                                                           : soft.details);
    return cause;
}

/// What there is to tell of a pass too.
std::string remarksOn(const RunResult& result, const std::string& folder) {
    std::string remarks = preformatted(describeRemarks(result));
    for (const std::string& file : result.screenshots)
        remarks += tag("div", linkToFile(file, std::filesystem::path(file).filename().string(), folder));
    for (const CommandOutput& command : result.commandOutput)
        if (!command.output.empty())
            remarks += tag("details",
                           tag("summary", words("Output of " + command.name)) + preformatted(command.output));
    return remarks;
}

std::string rowOf(const TestOutcome& outcome, const std::string& folder) {
    const RunResult* shown = outcome.tryToShow();
    std::string cause = words(outcome.skip);
    if (outcome.status() == TestStatus::KnownFailure)
        cause += tag("b", words(outcome.knownFailure));
    cause += causeOf(shown);
    for (std::size_t index = 0; index < outcome.earlier.size(); ++index)
        cause += tag("small", linkTo(&outcome.earlier[index], "Failed try " + std::to_string(index + 1) + ".",
                                     folder)) +
                 " ";
    if (outcome.result)
        cause += remarksOn(*outcome.result, folder);
    const std::string& status = nameOf(outcome.status());
    return tag("tr", tag("td", tag("b", replaced(status, "-", " ")), attribute("class", status)) +
                         tag("td", linkTo(shown, outcome.name, folder) + "<br>" +
                                       tag("small", words(outcome.file))) +
                         tag("td", shown ? duration(static_cast<double>(outcome.milliseconds())) : "") +
                         tag("td", cause)) +
           "\n";
}

} // namespace

std::string indexPage(const std::vector<TestOutcome>& outcomes, const std::string& folder) {
    std::string rows =
        tag("tr", tag("th", "Result") + tag("th", "Test") + tag("th", "Time") + tag("th", "Details"));
    for (const auto status : {TestStatus::Failed, TestStatus::Flaky, TestStatus::KnownFailure,
                              TestStatus::Skipped, TestStatus::Passed})
        for (const auto& outcome : outcomes)
            if (outcome.status() == status)
                rows += rowOf(outcome, folder);
    return pageOf(summaryOf(outcomes), indexStyle,
                  tag("h1", words(summaryOf(outcomes))) + tag("table", rows));
}

} // namespace reprise
