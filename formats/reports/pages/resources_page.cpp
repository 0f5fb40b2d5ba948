#include "formats/reports/pages/resources_page.h"

#include "formats/base/text.h"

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

std::string claimsAsList(const std::vector<ClaimInfo>& claims, const std::string& tag) {
    std::string items;
    for (const auto& claim : claims)
        items +=
            "<li><b>" + escapeMarkup(claim.owner) + "</b><small>" + describeTerm(claim) + "</small></li>";
    return items.empty() ? items : "<" + tag + ">" + items + "</" + tag + ">";
}

} // namespace

std::string describeTerm(const ClaimInfo& claim) {
    if (claim.expiresAt.empty())
        return "waiting since " + clockTimeOf(claim.since);
    return "holds it since " + clockTimeOf(claim.since) + ", until " + clockTimeOf(claim.expiresAt);
}

std::string describeUse(const ResourceInfo& resource) {
    const std::size_t held = resource.holders.size();
    const std::size_t waiting = resource.line.size();
    const std::size_t capacity = resource.capacity;
    const std::string use = capacity > 1 ? std::to_string(held) + " of " + std::to_string(capacity) + " held"
                            : held == 0  ? "free"
                                         : "held";
    return use + (waiting == 0 ? "" : ", " + std::to_string(waiting) + " waiting");
}

std::string resourcesAsText(const std::vector<ResourceInfo>& resources) {
    std::string text;
    for (const auto& resource : resources) {
        const std::string& about = resource.about;
        text +=
            resource.name + " (" + describeUse(resource) + ")" + (about.empty() ? "" : ": " + about) + "\n";
        for (const auto& holder : resource.holders)
            text += "    " + holder.owner + " " + describeTerm(holder) + "\n";
        for (int place = 0; const auto& waiter : resource.line)
            text +=
                "    " + std::to_string(++place) + ". " + waiter.owner + ", " + describeTerm(waiter) + "\n";
    }
    return text;
}

std::string resourcesAsHtml(const std::vector<ResourceInfo>& resources) {
    std::string page = head;
    for (const auto& resource : resources) {
        page += std::string(resource.holders.empty() ? "<section>" : "<section class=\"held\">") + "<h2>" +
                escapeMarkup(resource.name) + " <span>" + describeUse(resource) + "</span></h2><p>" +
                escapeMarkup(resource.about) + "</p>" + claimsAsList(resource.holders, "ul") +
                claimsAsList(resource.line, "ol") + "</section>\n";
    }
    return page + "</html>\n";
}

} // namespace reprise
