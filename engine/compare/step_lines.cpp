#include "engine/compare/step_lines.h"

#include "engine/run/test_store.h"
#include "formats/base/line_diff.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr const char* orderOfFile = "lines in the order ";
constexpr const char* orderOfView = "rows in the order ";

bool tellsOrder(const ScreenLine& line) {
    return line.text.starts_with(orderOfFile) || line.text.starts_with(orderOfView);
}

/// Those that are not the same in all runs of both builds. The others need not be taken apart.
std::set<std::string> filesWorthReading(const RunsOfBuilds& runs, std::size_t number) {
    const FileTexts& first = runs.ofOld.front()->at(number).files;
    std::set<std::string> names;
    const auto addUnlike = [&](const FileTexts& own, const FileTexts& others) {
        for (const auto& [name, text] : own)
            if (const auto other = others.find(name); other == others.end() || *other->second != *text)
                names.insert(name);
    };
    for (const auto* side : {&runs.ofOld, &runs.ofNew})
        for (const ObservedRun* run : *side) {
            addUnlike(first, run->at(number).files);
            addUnlike(run->at(number).files, first);
        }
    return names;
}

ScreenLines linesOfFiles(const FileTexts& files, const std::set<std::string>& names) {
    ScreenLines lines;
    for (const auto& [name, text] : files) {
        if (!names.contains(name))
            continue;
        lines.insert({"", "the file " + name});
        for (std::string& line : splitLines(*text))
            lines.insert({name, std::move(line)});
        lines.insert({name, orderOfFile + digestOf(*text)});
    }
    return lines;
}

ScreenLines linesEmittedUntil(const ObservedRun& run, std::size_t number, DifferenceKind kind) {
    ScreenLines lines;
    for (const ObservedStep& step : std::span(run).first(number + 1))
        if (const auto emitted = step.emitted.find(kind); emitted != step.emitted.end())
            for (const std::string& text : emitted->second)
                lines.insert({"", text});
    return lines;
}

} // namespace

OfBuilds<LinesOfRuns> linesAfterStep(const RunsOfBuilds& runs, std::size_t number, DifferenceKind kind) {
    const std::set<std::string> files =
        kind == DifferenceKind::Files ? filesWorthReading(runs, number) : std::set<std::string>();
    const auto linesOf = [&](const std::vector<const ObservedRun*>& side) {
        LinesOfRuns lines;
        for (const ObservedRun* run : side) {
            const ObservedStep& step = run->at(number);
            if (kind == DifferenceKind::Outcome)
                lines.push_back(step.outcome);
            else if (kind == DifferenceKind::Files)
                lines.push_back(linesOfFiles(step.files, files));
            else if (kind != DifferenceKind::Screen)
                lines.push_back(linesEmittedUntil(*run, number, kind));
            else if (step.screen)
                lines.push_back(*step.screen);
        }
        return lines;
    };
    return {linesOf(runs.ofOld), linesOf(runs.ofNew)};
}

void dropNeedlessOrders(LinesOfBuilds& lines) {
    std::set<std::string> places;
    for (const auto* side : {&lines.ofOld, &lines.ofNew})
        for (const ScreenLine& line : *side)
            if (!tellsOrder(line))
                places.insert(line.place);
    for (auto* side : {&lines.ofOld, &lines.ofNew})
        std::erase_if(
            *side, [&](const ScreenLine& line) { return tellsOrder(line) && places.contains(line.place); });
}

Strings linesInWords(const std::vector<ScreenLine>& lines, DifferenceKind kind) {
    constexpr std::size_t mostLines = 40;
    constexpr std::size_t longestLine = 1000;
    Strings texts;
    for (const ScreenLine& line : std::span(lines).first(std::min(lines.size(), mostLines))) {
        const bool isInFile = kind == DifferenceKind::Files && !line.place.empty();
        const std::string text = line.text == ScreenLine::moreRows ? "rows that are out of sight" : line.text;
        texts.push_back(clipped(isInFile ? line.place + ": " + line.text : text, longestLine));
    }
    if (lines.size() > mostLines)
        texts.push_back("… and " + std::to_string(lines.size() - mostLines) + " more");
    return texts;
}

} // namespace reprise
