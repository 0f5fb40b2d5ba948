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
)css";

std::string linkTo(const RunResult* result, const std::string& text, const std::string& folder) {
    if (!result || result->trace.empty())
        return words(text);
    const std::string link = std::filesystem::path(result->trace).lexically_proximate(folder).string();
    return tag("a", words(text), attribute("href", link));
}

std::string causeOf(const RunResult* result) {
    if (!result || result->passed)
        return {};
    if (!result->step)
        return words(result->message);
    return tag("small", words("Step " + std::to_string(*result->step) + ": " + result->sentence)) + "<br>" +
           words(result->message);
}

std::string rowOf(const TestOutcome& outcome, const std::string& folder) {
    const RunResult* shown = outcome.tryToShow();
    std::string cause = causeOf(shown);
    for (std::size_t index = 0; index < outcome.earlier.size(); ++index)
        cause += (index == 0 ? "<br>" : " ") +
                 tag("small", linkTo(&outcome.earlier[index], "Failed try " + std::to_string(index + 1) + ".",
                                     folder));
    const std::string& status = nameOf(outcome.status());
    return tag("tr", tag("td", tag("b", status), attribute("class", status)) +
                         tag("td", linkTo(shown, outcome.name, folder) + "<br>" +
                                       tag("small", words(outcome.file))) +
                         tag("td", shown ? duration(static_cast<double>(outcome.milliseconds())) : "") +
                         tag("td", cause)) +
           "\n";
}

} // namespace

std::string indexPage(const std::vector<TestOutcome>& outcomes, const std::string& folder) {
    std::string rows =
        tag("tr", tag("th", "Result") + tag("th", "Test") + tag("th", "Time") + tag("th", "Cause"));
    for (const auto status : {TestStatus::Failed, TestStatus::Flaky, TestStatus::Skipped, TestStatus::Passed})
        for (const auto& outcome : outcomes)
            if (outcome.status() == status)
                rows += rowOf(outcome, folder);
    return pageOf(summaryOf(outcomes), indexStyle,
                  tag("h1", words(summaryOf(outcomes))) + tag("table", rows));
}

} // namespace reprise
