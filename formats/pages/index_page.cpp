#include "formats/pages/index_page.h"

#include "formats/pages/page.h"
#include "formats/text.h"

#include <filesystem>

namespace reprise {
namespace {

constexpr const char* indexStyle = R"css(
body{padding:20px 24px}table{width:100%;margin-top:14px;border-collapse:collapse}
th{text-align:left;color:var(--quiet);font-size:12px}td,th{padding:7px 14px 7px 0;border-bottom:1px solid var(--line);vertical-align:top}
td{white-space:nowrap}td:last-child{white-space:normal;width:60%;overflow-wrap:anywhere}
)css";

std::string linkTo(const json::object& result, const std::string& text, const std::string& folder) {
    if (!result.contains("trace"))
        return words(text);
    return tag(
        "a", words(text),
        attribute("href",
                  std::filesystem::path(textAt(result, "trace")).lexically_proximate(folder).string()));
}

std::string causeOf(const json::object& result) {
    if (flagAt(result, "passed"))
        return {};
    const std::string step = result.contains("step") ? "Step " + std::to_string(numberAt(result, "step")) +
                                                           ": " + textAt(result, "sentence")
                                                     : "";
    return (step.empty() ? "" : tag("small", words(step)) + "<br>") + words(textAt(result, "message"));
}

std::string rowOf(const TestOutcome& outcome, const std::string& folder) {
    const json::object& shown = outcome.status() == "flaky" ? outcome.earlier.back() : outcome.result;
    std::string cause = causeOf(shown);
    for (std::size_t index = 0; index < outcome.earlier.size(); ++index)
        cause += (index == 0 ? "<br>" : " ") +
                 tag("small",
                     linkTo(outcome.earlier[index], "Failed try " + std::to_string(index + 1) + ".", folder));
    return tag("tr", tag("td", tag("b", outcome.status()), attribute("class", outcome.status())) +
                         tag("td", linkTo(shown, outcome.name, folder) + "<br>" +
                                       tag("small", words(outcome.file))) +
                         tag("td", outcome.result.empty()
                                       ? ""
                                       : duration(static_cast<double>(numberAt(outcome.result, "ms")))) +
                         tag("td", cause)) +
           "\n";
}

} // namespace

std::string indexPage(const std::vector<TestOutcome>& outcomes, const std::string& folder) {
    std::string rows =
        tag("tr", tag("th", "Result") + tag("th", "Test") + tag("th", "Time") + tag("th", "Cause"));
    for (const char* status : {"failed", "flaky", "skipped", "passed"})
        for (const auto& outcome : outcomes)
            if (outcome.status() == status)
                rows += rowOf(outcome, folder);
    return pageOf(summaryOf(outcomes), indexStyle,
                  tag("h1", words(summaryOf(outcomes))) + tag("table", rows));
}

} // namespace reprise
