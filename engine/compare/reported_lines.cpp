#include "engine/compare/reported_lines.h"

#include "engine/compare/line_pattern.h"

#include <algorithm>

namespace reprise {
namespace {

/// Those that `reported` lacks, which it then has.
std::vector<ScreenLine> takeUnreported(ScreenLines& reported, const std::vector<ScreenLine>& lines) {
    std::vector<ScreenLine> fresh = deltaBetween(reported, {lines.begin(), lines.end()}).added;
    reported.insert(fresh.begin(), fresh.end());
    return fresh;
}

/// Each as a line of its own, at the place of the line that holds it.
ScreenLines piecesAtPlaces(const std::vector<ScreenLine>& lines) {
    ScreenLines pieces;
    for (const ScreenLine& line : lines)
        for (std::string& piece : piecesOf(line.text))
            pieces.insert({line.place, std::move(piece)});
    return pieces;
}

} // namespace

LinesOfBuilds ReportedLines::takeNewEmissions(const LinesOfBuilds& lines) {
    return {takeUnreported(lines_.ofOld, lines.ofOld), takeUnreported(lines_.ofNew, lines.ofNew)};
}

LinesOfBuilds ReportedLines::takeNewStates(const LinesOfBuilds& lines) {
    const ScreenDelta words = deltaBetween(piecesAtPlaces(lines.ofOld), piecesAtPlaces(lines.ofNew));
    // A place with no entry differs only in the order of its words.
    std::map<std::string, bool> hasNewWord;
    for (const ScreenLine& word : words.removed)
        hasNewWord[word.place] |= words_.ofOld.insert(word).second;
    for (const ScreenLine& word : words.added)
        hasNewWord[word.place] |= words_.ofNew.insert(word).second;

    LinesOfBuilds fresh = takeNewEmissions(lines);
    for (std::vector<ScreenLine>* side : {&fresh.ofOld, &fresh.ofNew})
        std::erase_if(*side, [&](const ScreenLine& line) {
            return hasNewWord.contains(line.place) && !hasNewWord.at(line.place);
        });
    return fresh;
}

} // namespace reprise
