#include "formats/reports/exploration.h"

#include "formats/base/text.h"
#include "formats/reports/report.h"

#include <cmath>

namespace reprise {
namespace {

std::string describeFinding(const Finding& finding) {
    std::string lines = finding.message + "\n";
    if (finding.doubt.empty())
        for (std::size_t at = 0; at < finding.steps.size(); ++at)
            lines += std::to_string(at + 1) + ". " + finding.steps[at] + "\n";
    else
        lines += finding.doubt + "\n";
    return finding.name + " (" + finding.test + ")\n" + indentedLines(lines);
}

} // namespace

std::string ExploredExtent::describe() const {
    const double rate = seconds > 0 ? static_cast<double>(actions) / seconds : 0;
    return counted(actions, "action") + " in " + std::to_string(std::lround(seconds)) + " s (" +
           shortestDigits(rate < 10 ? std::round(10 * rate) / 10 : std::round(rate)) + " a second), on " +
           counted(screens, "screen") + " and " + std::to_string(controlsUsed) + " of " +
           counted(controls, "control");
}

std::string Exploration::summary() const {
    return (findings.empty() ? "No finding" : counted(findings.size(), "finding")) +
           (unconfirmed.empty() ? "" : ", " + std::to_string(unconfirmed.size()) + " not reproduced") +
           (notes.empty() ? "" : ", " + counted(notes.size(), "note")) + ".";
}

std::string headingOf(FindingKind kind) {
    switch (kind) {
    case FindingKind::Crash:
        return "Crash";
    case FindingKind::Freeze:
        return "Freeze";
    case FindingKind::AppError:
        return "App error";
    case FindingKind::Invariant:
        break;
    }
    return "Broken invariant";
}

std::string describeExploration(const Exploration& exploration) {
    std::string text;
    for (const Finding& finding : exploration.findings)
        text += "FOUND " + describeFinding(finding);
    for (const Finding& finding : exploration.unconfirmed)
        text += "UNCONFIRMED " + describeFinding(finding);
    for (const std::string& warning : exploration.warnings)
        text += "warning: " + warning + "\n";
    return text + exploration.extent.describe() + ", from seed " + std::to_string(exploration.seed) +
           ".\nReport: " + exploration.report + "\n" + exploration.summary();
}

} // namespace reprise
