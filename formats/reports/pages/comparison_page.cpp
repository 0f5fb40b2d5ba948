#include "formats/reports/pages/comparison_page.h"

#include "formats/base/text.h"
#include "formats/reports/markup.h"
#include "formats/reports/pages/page.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr const char* comparisonStyle = R"css(
body{padding:20px 24px}article{border-top:1px solid var(--line);margin-top:14px;padding-top:12px}
article h2{margin:0}h4{font-size:14px;margin:16px 0 0}p{margin:4px 0;white-space:pre-wrap}
.sides{display:grid;grid-template-columns:1fr 1fr;gap:0 20px}.sides>*{min-width:0}
img{max-width:100%;margin-top:10px;border:1px solid var(--line)}
mark{background:var(--chosen);color:inherit;font-weight:700}summary{color:var(--quiet);cursor:pointer}
)css";

std::string twoSides(const std::string& ofOld, const std::string& ofNew) {
    return tag("div", tag("div", ofOld) + tag("div", ofNew), attribute("class", "sides"));
}

/// Marks the words in which a line differs from its counterpart.
std::string markedAgainst(const std::string& line, const std::string& other) {
    const auto isInWord = [](char each) { return each != ' ' && each != '"'; };
    auto first = std::ranges::mismatch(line, other).in1;
    auto last = std::mismatch(line.rbegin(), std::make_reverse_iterator(first), other.rbegin(), other.rend())
                    .first.base();
    while (first != line.begin() && isInWord(*std::prev(first)))
        --first;
    while (last != line.end() && isInWord(*last))
        ++last;
    return words({line.begin(), first}) + tag("mark", words({first, last})) + words({last, line.end()});
}

std::string linesOfBuild(const std::string& title, const Strings& lines, const Strings& others) {
    Strings marked;
    for (std::size_t at = 0; at < lines.size(); ++at)
        marked.push_back(lines.size() == others.size() ? markedAgainst(lines[at], others[at])
                                                       : words(lines[at]));
    return tag("h3", words(title)) + (lines.empty() ? tag("small", "Nothing that the other build lacks.")
                                                    : tag("pre", joined(marked, "\n")));
}

std::string pictureOfBuild(const std::string& title, const std::string& png) {
    return png.empty()
               ? tag("p", tag("small", "There is no picture of this build here."))
               : "<img" + attribute("alt", title) + attribute("src", "data:image/png;base64," + png) + ">";
}

std::string sectionOfDifferingStep(const DifferingStep& step, const ComparedTest& test) {
    std::string body = tag("h4", words(titleOf(step, test)));
    for (const DifferingLines& lines : step.differences)
        body += twoSides(linesOfBuild(nameOf(lines.kind) + ", old", lines.inOld, lines.inNew),
                         linesOfBuild(nameOf(lines.kind) + ", new", lines.inNew, lines.inOld));
    if (!step.oldPng.empty() || !step.newPng.empty())
        body += twoSides(pictureOfBuild("The old build", step.oldPng),
                         pictureOfBuild("The new build", step.newPng));
    return tag("section", body);
}

std::string classOfVerdict(BuildVerdict verdict) {
    const char* undecided = verdict == BuildVerdict::Differs ? "failed" : "flaky";
    return attribute("class", verdict == BuildVerdict::Same ? "passed" : undecided);
}

std::string articleOfComparedTest(const ComparedTest& test) {
    std::string body =
        tag("h2", tag("span", verdictWordOf(test), classOfVerdict(test.verdict)) + " " + words(test.name)) +
        tag("small", words(test.file + ", " + describeExtent(test)));
    for (const std::string& note : test.notes)
        body += tag("p", words(note));
    for (const DifferingStep& step : test.differing)
        body += sectionOfDifferingStep(step, test);
    if (!test.varying.empty())
        body += tag("details",
                    tag("summary", "What varies by itself") + tag("pre", words(joined(test.varying, "\n"))));
    return tag("article", body);
}

} // namespace

std::string comparisonPage(const BuildComparison& comparison) {
    std::string body =
        tag("h1", words(summaryOf(comparison)), classOfVerdict(comparison.verdict)) +
        twoSides(tag("h3", "Old build") + tag("pre", words(joined(comparison.oldCommand, " "))),
                 tag("h3", "New build") + tag("pre", words(joined(comparison.newCommand, " "))));
    std::string same;
    for (const ComparedTest& test : comparison.tests)
        (test.verdict == BuildVerdict::Same ? same : body) += articleOfComparedTest(test);
    return pageOf("Comparison of two builds", comparisonStyle, body + same);
}

} // namespace reprise
