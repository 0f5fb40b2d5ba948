#include "formats/pages/trace_page.h"

#include "formats/pages/page.h"
#include "formats/steps/sentence.h"
#include "formats/text.h"

#include <filesystem>
#include <set>
#include <sstream>

namespace reprise {
namespace {

// Radio buttons choose the step, which gives arrow keys for free and needs no script.
constexpr const char* traceStyle = R"css(
header{position:fixed;inset:0 0 auto;height:104px;padding:12px 18px;background:var(--back);border-bottom:1px solid var(--line);z-index:2}
header h1,header small{display:block;white-space:nowrap;overflow:hidden;text-overflow:ellipsis}
nav{display:flex;gap:1px;height:22px;margin-top:10px}
nav label{min-width:2px;background:var(--good);color:var(--back);font-size:11px;line-height:22px;text-align:center;overflow:hidden;cursor:pointer;opacity:.8}
nav label.failed{background:var(--bad);color:var(--back)}nav label.passed{color:var(--back)}nav label:hover{opacity:1}
main{position:fixed;inset:104px auto 0 0;width:360px;overflow:auto;background:var(--side);border-right:1px solid var(--line);padding:6px 0}
main>input{position:absolute;opacity:0}
main>label{display:grid;grid-template-columns:38px 1fr auto;gap:8px;padding:6px 12px 6px 0;cursor:pointer;overflow-wrap:anywhere}
main>label>b{text-align:right}main>label:hover{background:var(--line)}main>input:checked+label{background:var(--chosen)}
main>h3{margin:10px 14px 2px}
section{display:none;position:fixed;inset:104px 0 0 360px;overflow:auto;padding:16px 20px;background:var(--back)}
main>input:checked+label+section{display:block}
.failure{padding:10px 14px;margin-bottom:14px;background:var(--bad-back);border-left:3px solid var(--bad);overflow-wrap:anywhere}
.failure pre{background:var(--back)}.failure h3{margin-top:10px}
.beside{display:flex;gap:12px}.beside>div{flex:1;min-width:0}
.panes{display:flex;flex-wrap:wrap;gap:4px 20px;align-items:flex-start}.panes>div{flex:1 1 300px;min-width:0}.panes>div:first-child{flex:2 1 520px}
figure{position:relative;display:inline-block;margin:0;max-width:100%}
img{display:block;max-width:100%;outline:1px solid var(--line)}
figure i{position:absolute;outline:3px solid #f0308c;background:#f0308c1c}
summary{margin:16px 0 4px;cursor:pointer;color:var(--quiet)}ul{margin:0;padding-left:18px}
)css";

double msOf(const json::object& result) {
    return result.contains("ms") ? result.at("ms").to_number<double>() : 0;
}

std::string verdictOf(const json::object& result) {
    return result.empty() ? "skipped" : flagAt(result, "passed") ? "passed" : "failed";
}

std::string block(const std::string& heading, const std::string& content) {
    return content.empty() ? "" : tag("h3", heading) + content;
}

std::string verbatim(const std::string& text) {
    return text.empty() ? "" : tag("pre", words(text));
}

std::string image(const std::string& png, const std::string& what) {
    return "<img" + attribute("alt", what) + attribute("src", "data:image/png;base64," + png) + ">";
}

std::string pictureOf(const json::object& frame) {
    if (!frame.contains("png"))
        return {};
    std::string place;
    const json::array& box = arrayAt(frame, "box");
    for (std::size_t side = 0; side < 4 && box.size() == 4; ++side) {
        const auto whole = std::max<std::int64_t>(1, numberAt(frame, side % 2 == 0 ? "width" : "height"));
        place += std::array{"left:", "top:", "width:", "height:"}[side] +
                 std::to_string(100 * box[side].to_number<double>() / static_cast<double>(whole)) + "%;";
    }
    return tag("figure", image(textAt(frame, "png"), "The app") +
                             (place.empty() ? "" : tag("i", "", attribute("style", place))));
}

std::vector<std::string> linesOf(const json::object& frame) {
    std::vector<std::string> lines;
    std::istringstream outline(textAt(frame, "outline"));
    for (std::string line; std::getline(outline >> std::ws, line);)
        lines.push_back(replaced(line, " focused", ""));
    return lines;
}

std::string changesBetween(const json::object& before, const json::object& after) {
    constexpr std::size_t most = 14;
    if (!before.contains("outline") || !after.contains("outline") || textAt(after, "outline").empty() ||
        textAt(before, "outline").empty())
        return {};
    std::string text;
    const auto list = [&](const json::object& from, const json::object& other, const std::string& sign,
                          const char* look) {
        const std::vector<std::string> others = linesOf(other);
        std::multiset<std::string> left(others.begin(), others.end());
        std::size_t count = 0;
        for (const auto& line : linesOf(from))
            if (!left.extract(line) && count++ < most)
                text += tag("span", words(sign + line), attribute("class", look)) + "\n";
        if (count > most)
            text += sign + "… and " + std::to_string(count - most) + " more\n";
    };
    list(after, before, "+ ", "passed");
    list(before, after, "− ", "skipped");
    return text.empty() ? tag("small", "Nothing in the outline.") : tag("pre", text);
}

std::string valueOf(const json::value& value) {
    return tag("pre", words(value.is_string() && !value.get_string().empty() ? std::string(value.get_string())
                                                                             : flatJson(value)));
}

std::string failureOf(const json::object& result, const TracedRun& run) {
    if (verdictOf(result) != "failed")
        return {};
    std::string beside;
    for (const char* key : {"expected", "actual", "difference"}) {
        if (run.comparison.contains(key))
            beside += tag("div", block(key, image(run.comparison.at(key), key)));
        else if (result.contains(key))
            beside += tag("div", block(key, valueOf(result.at(key))));
    }
    return tag("div",
               tag("b", words(textAt(result, "reason")), attribute("class", "failed")) + " " +
                   words(textAt(result, "message")) + tag("div", beside, attribute("class", "beside")) +
                   block("Details", verbatim(joined(textsAt(result, "details"), "\n"))) +
                   (result.contains("successor") ? block("Likely successor, which `reprise repair` can prove",
                                                         valueOf(result.at("successor")))
                                                 : ""),
               attribute("class", "failure"));
}

std::string checksOf(const TracedStep& step) {
    const std::string number = textAt(step.result, "check");
    const std::size_t failed = flagAt(step.result, "passed") ? SIZE_MAX
                               : number.empty()              ? 0
                                                : std::stoul(number.substr(number.find('.') + 1));
    std::string items;
    std::size_t count = 0;
    for (const auto& check : arrayAt(step.entry.step, "checks")) {
        ++count;
        items += tag("li", words(describeCheck(check.as_object())),
                     attribute("class", count < failed    ? "passed"
                                        : count == failed ? "failed"
                                                          : "skipped"));
    }
    return items.empty() ? "" : tag("ul", items);
}

std::string waitsOf(const json::object& frame) {
    std::string items;
    for (const auto& wait : arrayAt(frame, "waited"))
        items += tag("li", tag("b", duration(msOf(wait.as_object()))) + " " +
                               words(textAt(wait.as_object(), "because")));
    return items.empty() ? "" : tag("ul", items);
}

std::string outlineOf(const json::object& frame) {
    const std::string outline = verbatim(textAt(frame, "outline"));
    return outline.empty() ? "" : tag("details", tag("summary", "Outline") + outline);
}

std::string panes(const std::string& pictures, const std::string& facts) {
    return tag("div", (pictures.empty() ? "" : tag("div", pictures)) + tag("div", facts),
               attribute("class", "panes"));
}

std::string choice(const std::string& id, bool chosen, const std::string& label, const std::string& content) {
    return "<input type=\"radio\" name=\"step\"" + attribute("id", id) + (chosen ? " checked>" : ">") +
           tag("label", label, attribute("for", id)) + tag("section", content) + "\n";
}

std::string stepOf(const TracedRun& run, std::size_t at, bool chosen) {
    const TracedStep& step = run.steps[at];
    const std::string number = std::to_string(at + 1);
    const std::string verdict = verdictOf(step.result);
    const std::string sentence = words(describeStep(step.entry.step));
    const bool isLast = at + 1 == run.steps.size() || run.steps[at + 1].result.empty();
    const json::object& next = isLast ? run.lastFrame : run.steps[at + 1].frame;
    const bool failed = verdict == "failed";
    const bool acted = step.entry.step.contains("action") && (!failed || flagAt(step.result, "delivered"));
    // A failure shows what went wrong first, and then what was done.
    const std::string pictures =
        (failed ? block("At the failure", pictureOf(next)) : "") +
        (failed && !acted && next.contains("png")
             ? ""
             : block(acted ? "Before the step, with its target" : "The app", pictureOf(step.frame)));
    const std::string facts =
        block("Checks", checksOf(step)) + block("Waited", waitsOf(step.frame)) +
        (step.result.contains("value") ? block("Remembered", valueOf(step.result.at("value"))) : "") +
        (acted && !step.result.empty() ? block("What changed", changesBetween(step.frame, next)) : "") +
        block("App output", verbatim(failed ? textAt(run.result, "output") : textAt(step.frame, "output"))) +
        block("Step", verbatim(prettyJson(step.entry.step))) +
        outlineOf(failed && next.contains("outline") ? next : step.frame);
    return choice("s" + number, chosen,
                  tag("b", number + (failed ? " ✕" : ""), attribute("class", verdict)) +
                      tag("span", sentence, attribute("class", verdict == "passed" ? "" : verdict)) +
                      tag("small", step.result.empty() ? "not run" : duration(msOf(step.result))),
                  tag("h2", number + ". " + sentence) + failureOf(step.result, run) + panes(pictures, facts));
}

std::string timelineOf(const TracedRun& run) {
    std::string bars;
    for (std::size_t at = 0; at < run.steps.size(); ++at) {
        const TracedStep& step = run.steps[at];
        // The extra share keeps quick steps wide enough to click beside one that waited.
        if (!step.result.empty())
            bars += tag(
                "label", std::to_string(at + 1),
                attribute("for", "s" + std::to_string(at + 1)) + attribute("class", verdictOf(step.result)) +
                    attribute("style",
                              "flex:" + std::to_string(1 + msOf(step.result) + msOf(run.result) / 40)) +
                    attribute("title",
                              describeStep(step.entry.step) + " (" + duration(msOf(step.result)) + ")"));
    }
    return tag("nav", bars, attribute("aria-label", "Timeline"));
}

} // namespace

std::string tracePage(const TracedRun& run) {
    const std::string name = textAt(
        run.header, "name", run.file.empty() ? "Recording" : std::filesystem::path(run.file).stem().string());
    const std::string verdict = verdictOf(run.result);
    std::string list;
    bool stepFailed = false;
    std::vector<Group> groups;
    for (std::size_t at = 0; at < run.steps.size(); ++at) {
        const TracedStep& step = run.steps[at];
        if (std::exchange(groups, step.entry.groups) != groups && !groups.empty())
            list += tag("h3", words(groups.back().say));
        const bool failed = verdictOf(step.result) == "failed";
        stepFailed = stepFailed || failed;
        list += stepOf(run, at, failed || (at == 0 && verdict == "passed"));
    }
    if (!stepFailed)
        list += choice(
            "end", verdict == "failed",
            tag("b", verdict == "failed" ? "✕" : "✓", attribute("class", verdict)) + tag("span", "The end"),
            tag("h2", "The end") + failureOf(run.result, run) +
                panes(pictureOf(run.lastFrame),
                      block("App output",
                            verbatim(textAt(run.result, "output", textAt(run.lastFrame, "output")))) +
                          outlineOf(run.lastFrame)));
    const std::string facts = joined({localTime(run.time, "%F %T"), duration(msOf(run.result)), run.file,
                                      textAt(run.header, "description")},
                                     "  ·  ");
    return pageOf(
        name + " " + verdict, traceStyle,
        tag("header",
            tag("h1",
                words(name) + " " +
                    tag("span",
                        verdict +
                            (stepFailed ? " at step " + std::to_string(numberAt(run.result, "step")) : ""),
                        attribute("class", verdict))) +
                tag("small", words(facts.substr(0, facts.find_last_not_of(" \xC2\xB7") + 1))) +
                timelineOf(run)) +
            tag("main", list));
}

} // namespace reprise
