#include "formats/reports/pages/exploration_page.h"

#include "formats/base/text.h"
#include "formats/reports/markup.h"
#include "formats/reports/pages/page.h"

#include <array>

namespace reprise {
namespace {

constexpr const char* explorationStyle = R"css(
body{padding:20px 24px;max-width:1400px;margin:auto}body>h2{margin-top:28px}
article{border:1px solid var(--line);border-radius:8px;padding:14px 16px;margin:12px 0;overflow-wrap:anywhere}
article h2{font-size:15px;margin:0 0 4px}article p{margin:4px 0;white-space:pre-line}ol{margin:8px 0;padding-left:26px}
summary{cursor:pointer;color:var(--accent);margin-top:6px}details>pre{margin-top:6px}
iframe{width:100%;height:720px;border:1px solid var(--line);border-radius:5px;margin-top:6px}
td,th{text-align:left;vertical-align:top;padding:5px 14px 5px 0;border-bottom:1px solid var(--line);overflow-wrap:anywhere}
table{border-collapse:collapse;width:100%}
)css";

std::string foldedAway(const std::string& title, const std::string& content) {
    return tag("details", tag("summary", words(title)) + content);
}

std::string articleOf(const Finding& finding, const std::string& trace) {
    std::string steps;
    for (const std::string& step : finding.steps)
        steps += tag("li", words(step));
    const bool isConfirmed = finding.doubt.empty();
    std::string content =
        tag("h2", tag("span", words(headingOf(finding.kind)),
                      attribute("class", isConfirmed ? "failed" : "flaky")) +
                      " " + words(finding.name)) +
        tag("p", words(finding.message)) + (isConfirmed ? "" : tag("p", words(finding.doubt))) +
        (isConfirmed ? tag("ol", steps)
                     : foldedAway(counted(finding.steps.size(), "step"), tag("ol", steps))) +
        tag("small", words("Seen " + counted(finding.timesSeen, "time") + ". Test: " + finding.test));
    if (!finding.stack.empty())
        content += foldedAway("Stack", tag("pre", words(joined(finding.stack, "\n"))));
    if (!finding.output.empty())
        content += foldedAway("The app's output", tag("pre", words(finding.output)));
    if (!trace.empty())
        content += foldedAway("Trace", tag("iframe", "",
                                           " sandbox" + attribute("title", "Trace of " + finding.name) +
                                               attribute("srcdoc", trace)));
    return tag("article", content, attribute("id", finding.name)) + "\n";
}

std::string tableOfNotes(const std::vector<Blemish>& notes) {
    constexpr std::array kinds{std::pair(BlemishKind::NoName, "No name"),
                               std::pair(BlemishKind::ClippedText, "Clipped text"),
                               std::pair(BlemishKind::MnemonicClash, "Mnemonics")};
    std::string rows = tag("tr", tag("th", "Kind") + tag("th", "Where") + tag("th", "What"));
    for (const auto& [kind, title] : kinds)
        for (const Blemish& note : notes)
            if (note.kind == kind)
                rows += tag("tr", tag("td", title) + tag("td", words(note.screen)) +
                                      tag("td", words(note.message))) +
                        "\n";
    return tag("table", rows);
}

} // namespace

std::string explorationPage(const Exploration& exploration,
                            const std::map<std::string, std::string>& traces) {
    std::string body = tag("h1", words(exploration.summary())) +
                       tag("p", words(exploration.extent.describe() + ", from seed " +
                                      std::to_string(exploration.seed) + "."));
    for (const std::string& warning : exploration.warnings)
        body += tag("p", words("Warning: " + warning), attribute("class", "flaky"));
    for (const Finding& finding : exploration.findings) {
        const auto trace = traces.find(finding.name);
        body += articleOf(finding, trace == traces.end() ? "" : trace->second);
    }
    if (!exploration.unconfirmed.empty())
        body += tag("h2", "Seen, but not reproduced");
    for (const Finding& finding : exploration.unconfirmed)
        body += articleOf(finding, {});
    if (!exploration.notes.empty())
        body += tag("h2", "Notes") + tag("p", tag("small", "These are no failures.")) +
                tableOfNotes(exploration.notes);
    return pageOf("Exploration: " + exploration.summary(), explorationStyle, body);
}

} // namespace reprise
