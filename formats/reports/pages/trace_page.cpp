#include "formats/reports/pages/trace_page.h"

#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/markup.h"
#include "formats/reports/pages/page.h"
#include "formats/reports/report.h"
#include "formats/steps/step_json.h"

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
nav label.failed{background:var(--bad);color:var(--back)}nav label.passed{color:var(--back)}nav label.skipped{background:var(--quiet);color:var(--back)}nav label:hover{opacity:1}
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

double msOf(const StepResult& result) {
    return result.ms.value_or(0);
}

/// Its name is also a class of the style sheet.
TestStatus verdictOf(const std::optional<StepResult>& result) {
    if (!result || (result->passed && result->skipped))
        return TestStatus::Skipped;
    return result->passed ? TestStatus::Passed : TestStatus::Failed;
}

std::string styledAs(TestStatus verdict) {
    return attribute("class", nameOf(verdict));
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

/// Marks the step's target, in percentages, so that the mark scales with the picture.
std::string boxOn(const Frame& frame) {
    if (!frame.box)
        return {};
    const auto share = [](const std::string& property, int part, int whole) {
        return property + ":" + std::to_string(100.0 * part / std::max(1, whole)) + "%;";
    };
    const Rect& box = *frame.box;
    return tag("i", "",
               attribute("style", share("left", box.x, frame.width) + share("top", box.y, frame.height) +
                                      share("width", box.width, frame.width) +
                                      share("height", box.height, frame.height)));
}

std::string pictureOf(const events::FrameTaken& taken) {
    return taken.png.empty() ? "" : tag("figure", image(taken.png, "The app") + boxOn(taken.frame));
}

Strings linesOf(const Frame& frame) {
    Strings lines;
    std::istringstream outline(frame.outline);
    for (std::string line; std::getline(outline >> std::ws, line);)
        lines.push_back(replaced(line, " focused", ""));
    return lines;
}

std::string linesOnlyIn(const Frame& frame, const Frame& other, const std::string& sign, TestStatus style) {
    constexpr std::size_t most = 14;
    const Strings others = linesOf(other);
    std::multiset<std::string> unmatched(others.begin(), others.end());
    std::string text;
    std::size_t count = 0;
    for (const auto& line : linesOf(frame))
        if (!unmatched.extract(line) && count++ < most)
            text += tag("span", words(sign + line), styledAs(style)) + "\n";
    if (count > most)
        text += sign + "… and " + std::to_string(count - most) + " more\n";
    return text;
}

std::string changesBetween(const Frame& before, const Frame& after) {
    if (before.outline.empty() || after.outline.empty())
        return {};
    const std::string text = linesOnlyIn(after, before, "+ ", TestStatus::Passed) +
                             linesOnlyIn(before, after, "− ", TestStatus::Skipped);
    return text.empty() ? tag("small", "Nothing in the outline.") : tag("pre", text);
}

/// A text as it is, and anything else as JSON.
template <class T>
std::string valueOf(const std::optional<T>& given) {
    const json::value value = toJsonValue(given);
    const std::string text = fromJson<std::string>(value);
    return given ? verbatim(text.empty() ? flatJson(value) : text) : "";
}

std::string comparedSide(const std::string& heading, const std::string& png, const std::string& otherwise) {
    const std::string content = png.empty() ? otherwise : image(png, heading);
    return content.empty() ? "" : tag("div", block(heading, content));
}

std::string softFailuresOf(const StepResult& result) {
    std::string text;
    for (const SoftFailure& failure : result.softFailures)
        text += block("Soft check " + words(failure.check),
                      tag("div", words(failure.message)) + verbatim(joined(failure.details, "\n")));
    return text;
}

std::string failureOf(const StepResult& result, const TracedRun& run) {
    if (result.passed)
        return {};
    const std::string beside = comparedSide("expected", run.expectedPng, valueOf(result.expected)) +
                               comparedSide("actual", run.actualPng, valueOf(result.actual)) +
                               comparedSide("difference", run.differencePng, verbatim(result.difference));
    return tag("div",
               tag("b", reasonNameOf(result), styledAs(TestStatus::Failed)) + " " + words(result.message) +
                   tag("div", beside, attribute("class", "beside")) +
                   block("Details", verbatim(joined(result.details, "\n"))) + softFailuresOf(result) +
                   block("Stack, innermost first", verbatim(joined(result.stack, "\n"))) +
                   block("Likely successor, which `reprise repair` can prove", valueOf(result.successor)),
               attribute("class", "failure"));
}

TestStatus verdictOfCheck(const TracedStep& step, const StepPlace& place) {
    if (!step.result || step.result->skipped)
        return TestStatus::Skipped;
    const std::vector<SoftFailure>& soft = step.result->softFailures;
    if (std::ranges::find(soft, place.number(), &SoftFailure::check) != soft.end())
        return TestStatus::Failed;
    return !soft.empty() && step.result->check.empty() ? TestStatus::Passed : verdictAt(place, *step.result);
}

std::string checksOf(const TracedStep& step, std::size_t at) {
    const std::vector<Check>& checks = step.entry.step.checks;
    std::string items;
    for (std::size_t index = 0; index < checks.size(); ++index) {
        const TestStatus verdict = verdictOfCheck(step, {at, index});
        items += tag("li", words(describeCheck(checks[index])), styledAs(verdict));
    }
    return items.empty() ? "" : tag("ul", items);
}

std::string waitsOf(const events::FrameTaken& taken) {
    std::string items;
    for (const auto& wait : taken.waited)
        items += tag("li", tag("b", duration(static_cast<double>(wait.ms))) + " " + words(wait.because));
    return items.empty() ? "" : tag("ul", items);
}

std::string outlineOf(const Frame& frame) {
    return frame.outline.empty() ? "" : tag("details", tag("summary", "Outline") + verbatim(frame.outline));
}

std::string panes(const std::string& pictures, const std::string& facts) {
    return tag("div", (pictures.empty() ? "" : tag("div", pictures)) + tag("div", facts),
               attribute("class", "panes"));
}

std::string choice(const std::string& id, bool chosen, const std::string& label, const std::string& content) {
    return "<input type=\"radio\" name=\"step\"" + attribute("id", id) + (chosen ? " checked>" : ">") +
           tag("label", label, attribute("for", id)) + tag("section", content) + "\n";
}

const events::FrameTaken& frameAfter(const TracedRun& run, std::size_t at) {
    static const events::FrameTaken unknown;
    const auto next = run.steps.find(at + 1);
    if (next == run.steps.end())
        return at + 1 == run.stepCount ? run.lastFrame : unknown;
    return next->second.result ? next->second.frame : run.lastFrame;
}

/// For the steps from position `first` up to `end`.
std::string leftOut(std::size_t first, std::size_t end) {
    if (first == end)
        return {};
    return tag("h3", first + 1 == end ? "Step " + std::to_string(end) + " is not listed"
                                      : "Steps " + std::to_string(first + 1) + " to " + std::to_string(end) +
                                            " are not listed");
}

std::string stepOf(const TracedRun& run, std::size_t at, bool chosen) {
    const TracedStep& step = run.steps.at(at);
    const StepResult result = step.result.value_or(StepResult());
    const TestStatus verdict = verdictOf(step.result);
    const bool failed = verdict == TestStatus::Failed;
    const bool acted = step.entry.step.acts() && !result.skipped &&
                       (!failed || result.delivered || !result.softFailures.empty());
    const events::FrameTaken& before = step.frame;
    const events::FrameTaken& after = frameAfter(run, at);

    // A failure shows what went wrong first, and then what was done.
    std::string pictures =
        failed ? block("At the failure", pictureOf(step.failureFrame.png.empty() ? after : step.failureFrame))
               : "";
    for (const std::string& png : step.screenshotPngs)
        pictures += block("Screenshot", tag("figure", image(png, "The screenshot")));
    if ((acted && step.screenshotPngs.empty()) || pictures.empty())
        pictures += block(acted ? "Before the step, with its target" : "The app", pictureOf(before));

    std::string facts = block("Notes", verbatim(joined(result.notes, "\n"))) +
                        block("Checks", checksOf(step, at)) + block("Waited", waitsOf(before)) +
                        block("Remembered", valueOf(result.value));
    if (acted && step.result)
        facts += block("What changed", changesBetween(before.frame, after.frame));
    facts += block("App output", verbatim(failed ? run.result.output.value_or("") : before.output));
    facts += block("Step", verbatim(prettyJson(toJsonValue(step.entry.step))));
    facts += outlineOf(failed && !after.frame.outline.empty() ? after.frame : before.frame);

    const std::string number = std::to_string(at + 1);
    const std::string sentence = words(describeStep(step.entry.step));
    const std::string label = tag("b", number + (failed ? " ✕" : ""), styledAs(verdict)) +
                              tag("span", sentence, verdict == TestStatus::Passed ? "" : styledAs(verdict)) +
                              tag("small", result.skipped ? "skipped"
                                           : step.result  ? duration(msOf(result))
                                                          : "not run");
    return choice("s" + number, chosen, label,
                  tag("h2", number + ". " + sentence) + failureOf(result, run) + panes(pictures, facts));
}

std::string endOf(const TracedRun& run) {
    const std::string label =
        tag("b", run.result.passed ? "✓" : "✕", styledAs(verdictOf(run.result))) + tag("span", "The end");
    const std::string facts =
        block("Notes", verbatim(joined(run.result.notes, "\n"))) +
        block("Warnings", verbatim(joined(run.result.warnings, "\n"))) +
        block("App output", verbatim(run.result.output.value_or(run.lastFrame.output))) +
        outlineOf(run.lastFrame.frame);
    return choice("end", !run.result.passed, label,
                  tag("h2", "The end") + failureOf(run.result, run) + panes(pictureOf(run.lastFrame), facts));
}

std::string timelineOf(const TracedRun& run) {
    std::string bars;
    for (const auto& [at, step] : run.steps) {
        if (!step.result)
            continue;
        // The extra share keeps quick steps wide enough to click beside one that waited.
        const double width = 1 + msOf(*step.result) + msOf(run.result) / 40;
        bars += tag("label", std::to_string(at + 1),
                    attribute("for", "s" + std::to_string(at + 1)) + styledAs(verdictOf(step.result)) +
                        attribute("style", "flex:" + std::to_string(width)) +
                        attribute("title",
                                  describeStep(step.entry.step) + " (" + duration(msOf(*step.result)) + ")"));
    }
    return tag("nav", bars, attribute("aria-label", "Timeline"));
}

} // namespace

std::string tracePage(const TracedRun& run) {
    std::string list;
    bool stepFailed = false;
    std::vector<Group> groups;
    std::size_t next = 0;
    for (const auto& [at, step] : run.steps) {
        list += leftOut(std::exchange(next, at + 1), at);
        if (step.entry.groups != groups && !step.entry.groups.empty())
            list += tag("h3", words(step.entry.groups.back().say));
        groups = step.entry.groups;
        const bool failed = verdictOf(step.result) == TestStatus::Failed;
        const bool isCause = failed && run.result.step.value_or(at + 1) == at + 1;
        stepFailed = stepFailed || isCause;
        list += stepOf(run, at, isCause || (at == run.steps.begin()->first && run.result.passed));
    }
    list += leftOut(next, run.stepCount);
    if (!stepFailed)
        list += endOf(run);

    const std::string name = testNameOf(run.header, run.file, "Recording");
    const TestStatus verdict = verdictOf(run.result);
    const std::string place = stepFailed ? " at step " + std::to_string(run.result.step.value_or(0)) : "";
    Strings facts{localTime(run.time, "%F %T"), duration(msOf(run.result)), run.file,
                  run.header.description.value_or("")};
    std::erase(facts, "");
    const std::string header =
        tag("h1", words(name) + " " + tag("span", nameOf(verdict) + place, styledAs(verdict))) +
        tag("small", words(joined(facts, "  ·  "))) + timelineOf(run);
    const std::string steps = tag("main", std::exchange(list, {}));
    return pageOf(name + " " + nameOf(verdict), traceStyle, tag("header", header) + steps);
}

} // namespace reprise
