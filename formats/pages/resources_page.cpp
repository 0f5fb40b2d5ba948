#include "formats/pages/resources_page.h"

#include "formats/text.h"

namespace reprise {
namespace {

constexpr const char* head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="2"><title>Resources · Reprise</title>
<style>
:root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif; }
body { max-width: 40rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.3rem; }
section { border: 1px solid #8886; border-left: 4px solid #22a055; border-radius: 6px; padding: .6rem .9rem; margin: .7rem 0; }
section.held { border-left-color: #f08c00; }
h2 { font-size: 1.05rem; margin: 0; display: flex; justify-content: space-between; gap: 1rem; }
h2 span { font-weight: normal; white-space: nowrap; }
p, ul, ol { margin: .3rem 0 0; }
ul, ol { padding-left: 1.4rem; }
p, small, h2 span { opacity: .7; }
small { display: block; }
</style>
<h1>Resources</h1>
)";

std::string clockOf(const json::object& claim, std::string_view key) {
    const std::string time = textAt(claim, key);
    return time.size() < 19 ? time : time.substr(11, 8);
}

std::string claimsAsList(const json::array& claims, const std::string& tag) {
    std::string items;
    for (const auto& claim : claims)
        items += "<li><b>" + escapeMarkup(textAt(claim.as_object(), "owner")) + "</b><small>" +
                 describeTerm(claim.as_object()) + "</small></li>";
    return items.empty() ? items : "<" + tag + ">" + items + "</" + tag + ">";
}

} // namespace

std::string describeTerm(const json::object& claim) {
    if (!claim.contains("expiresAt"))
        return "waiting since " + clockOf(claim, "since");
    return "holds it since " + clockOf(claim, "since") + ", until " + clockOf(claim, "expiresAt");
}

std::string describeUse(const json::object& resource) {
    const std::size_t held = arrayAt(resource, "holders").size();
    const std::size_t waiting = arrayAt(resource, "line").size();
    const std::int64_t capacity = numberAt(resource, "capacity");
    const std::string use = capacity > 1 ? std::to_string(held) + " of " + std::to_string(capacity) + " held"
                            : held == 0  ? "free"
                                         : "held";
    return use + (waiting == 0 ? "" : ", " + std::to_string(waiting) + " waiting");
}

std::string resourcesAsText(const json::array& resources) {
    std::string text;
    for (const auto& item : resources) {
        const json::object& resource = item.as_object();
        const std::string about = textAt(resource, "about");
        text += textAt(resource, "name") + " (" + describeUse(resource) + ")" +
                (about.empty() ? "" : ": " + about) + "\n";
        for (const auto& holder : arrayAt(resource, "holders"))
            text +=
                "    " + textAt(holder.as_object(), "owner") + " " + describeTerm(holder.as_object()) + "\n";
        for (int place = 0; const auto& waiter : arrayAt(resource, "line"))
            text += "    " + std::to_string(++place) + ". " + textAt(waiter.as_object(), "owner") + ", " +
                    describeTerm(waiter.as_object()) + "\n";
    }
    return text;
}

std::string resourcesAsHtml(const json::array& resources) {
    std::string page = head;
    for (const auto& item : resources) {
        const json::object& resource = item.as_object();
        page += std::string(arrayAt(resource, "holders").empty() ? "<section>" : "<section class=\"held\">") +
                "<h2>" + escapeMarkup(textAt(resource, "name")) + " <span>" + describeUse(resource) +
                "</span></h2><p>" + escapeMarkup(textAt(resource, "about")) + "</p>" +
                claimsAsList(arrayAt(resource, "holders"), "ul") +
                claimsAsList(arrayAt(resource, "line"), "ol") + "</section>\n";
    }
    return page + "</html>\n";
}

} // namespace reprise
