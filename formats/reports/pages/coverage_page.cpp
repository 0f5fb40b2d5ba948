#include "formats/reports/pages/coverage_page.h"

#include "formats/base/text.h"
#include "formats/reports/markup.h"
#include "formats/reports/pages/page.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace reprise {
namespace {

constexpr const char* coverageStyle = R"css(
body{padding:20px 24px;max-width:1400px;margin:auto}body>h2{margin-top:28px}
table{border-collapse:collapse;margin:14px 0}td,th{text-align:right;padding:4px 0 4px 24px;border-bottom:1px solid var(--line)}
th:first-child{text-align:left;padding-left:0}
section{border-top:1px solid var(--line);padding:16px 0;overflow-wrap:anywhere}
section>div{display:flex;flex-wrap:wrap;gap:20px;align-items:flex-start}
figure{position:relative;margin:0;max-width:min(100%,960px);outline:1px solid var(--line)}
img{display:block;width:100%}
figure i{position:absolute;outline:2px solid #e11d2e;outline-offset:-1px;background:#e11d2e1f;border-radius:2px}
figure b{position:absolute;left:-2px;top:-7px;background:#e11d2e;color:#fff;font:600 10px/13px system-ui,sans-serif;
padding:0 3px;border-radius:3px}
ol{margin:0;flex:1 1 260px}ul{columns:340px;list-style:none;padding:0;overflow-wrap:anywhere}li{break-inside:avoid}
)css";

using ControlsByKey = std::map<std::string, const CoveredControl*>;

std::string rowOfCount(const std::string& title, const CoverageCount& count) {
    std::string cells = tag("th", title);
    for (const std::size_t number : {count.seen, count.used, count.checked, count.untouched})
        cells += tag("td", std::to_string(number));
    return tag("tr", cells);
}

std::string percentOf(int part, int whole) {
    return std::to_string(100.0 * part / std::max(whole, 1)) + "%";
}

std::string sectionOf(const PicturedScreen& screen, const ControlsByKey& controls) {
    std::string boxes;
    std::string items;
    std::size_t untouched = 0;
    for (const auto& [key, box] : screen.boxes) {
        const auto found = controls.find(key);
        if (found == controls.end() || !found->second->isUntouched())
            continue;
        const std::string name = found->second->describe();
        boxes += tag("i", tag("b", std::to_string(++untouched)),
                     attribute("title", name) +
                         attribute("style", "left:" + percentOf(box.x, screen.width) +
                                                ";top:" + percentOf(box.y, screen.height) +
                                                ";width:" + percentOf(box.width, screen.width) +
                                                ";height:" + percentOf(box.height, screen.height)));
        items += tag("li", words(name));
    }
    const std::string picture = "<img" + attribute("alt", screen.title) +
                                attribute("src", "data:image/png;base64," + screen.png) + ">";
    return tag("section",
               tag("h2",
                   words(screen.title) + " " +
                       tag("small",
                           untouched == 0 ? "nothing untouched" : std::to_string(untouched) + " untouched",
                           attribute("class", untouched == 0 ? "passed" : "failed"))) +
                   tag("div", tag("figure", picture + boxes,
                                  attribute("style", "width:" + std::to_string(screen.width) + "px")) +
                                  tag("ol", items))) +
           "\n";
}

std::string listOf(const std::string& title, const Coverage& coverage,
                   const std::function<bool(const CoveredControl&)>& belongs) {
    std::string items;
    for (const CoveredControl& each : coverage.controls) {
        const char* status = each.isUntouched() ? "untouched"
                             : !each.checked    ? "used"
                             : each.used        ? "used and checked"
                                                : "checked";
        if (belongs(each))
            items += tag(
                "li", words(each.describe()) + " " +
                          tag("small", status, attribute("class", each.isUntouched() ? "failed" : "passed")));
    }
    return items.empty() ? "" : tag("h2", title) + tag("ul", items) + "\n";
}

} // namespace

std::string coveragePage(const Coverage& coverage) {
    std::string body =
        tag("h1", words(coverage.summary())) +
        tag("p", words("This counts what " + counted(coverage.tests, "test") +
                       " brought to the screen. A dialog or a page that none of them opens is not in it."));
    for (const CoverageFailure& failure : coverage.failures)
        body += tag("p", words("Incomplete: " + failure.test + ": " + failure.message),
                    attribute("class", "failed"));
    body += tag("table", tag("tr", tag("th", "") + tag("th", "Seen") + tag("th", "Used") +
                                       tag("th", "Checked") + tag("th", "Untouched")) +
                             rowOfCount("Controls", coverage.totals.controls) +
                             rowOfCount("Menu entries", coverage.totals.menuEntries) +
                             rowOfCount("Dialogs", coverage.totals.dialogs));

    ControlsByKey controls;
    for (const CoveredControl& each : coverage.controls)
        controls[each.control.key] = &each;
    std::set<std::string> pictured;
    for (const PicturedScreen& screen : coverage.screens) {
        body += sectionOf(screen, controls);
        for (const auto& box : screen.boxes)
            pictured.insert(box.first);
    }
    const auto isOfKind = [](CoveredKind kind) {
        return [kind](const CoveredControl& each) { return each.kind() == kind; };
    };
    body += listOf("Menu entries", coverage, isOfKind(CoveredKind::MenuEntry)) +
            listOf("Dialogs", coverage, isOfKind(CoveredKind::Dialog)) +
            listOf("Controls that were scrolled out of sight", coverage, [&](const CoveredControl& each) {
                return each.kind() == CoveredKind::Control && !pictured.contains(each.control.key);
            });
    return pageOf("Coverage", coverageStyle, body);
}

} // namespace reprise
