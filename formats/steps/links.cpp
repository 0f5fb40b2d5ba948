#include "formats/steps/links.h"

#include "formats/base/pattern.h"

namespace reprise {
namespace {

/// Whether the word goes on past the character at `at`, in `direction`, which is 1 or -1.
bool continuesWord(std::string_view text, std::size_t at, int direction) {
    const auto letterAt = [&](std::size_t index) {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : ' ';
    };
    const auto next = letterAt(at + direction);
    const auto afterNext = letterAt(at + 2 * direction);
    const bool atDigit = std::isdigit(letterAt(at)) != 0;
    if (next == '.' || next == ',' || next == ':')
        return atDigit && std::isdigit(afterNext);
    // A hyphen joins "A-2" and "2-3", but not "2-in".
    if (next == '-')
        return atDigit && (direction < 0 ? std::isalnum(afterNext) : std::isdigit(afterNext));
    return std::isalnum(next) || next == '_';
}

bool isReplaceable(const std::string& text, std::size_t at, std::size_t length) {
    // After a dollar sign, a name would read as an escape.
    const bool followsDollar = at > 0 && text[at - 1] == '$';
    return !followsDollar && !continuesWord(text, at, -1) && !continuesWord(text, at + length - 1, 1);
}

} // namespace

std::string withTextIn(const std::string& text, TextUse use, const std::string& value,
                       const std::string& replacement) {
    const bool isData = use == TextUse::Data || use == TextUse::FilePath ||
                        (use == TextUse::Pattern && Pattern::quote(value) == value);
    if (value.empty() || !isData || text.find(value) == std::string::npos)
        return text;
    const std::vector<Piece> newPieces = piecesOf(replacement);
    std::vector<Piece> pieces;
    for (const auto& piece : piecesOf(text)) {
        std::size_t done = 0;
        auto at = piece.isName ? std::string::npos : piece.text.find(value);
        for (; at != std::string::npos; at = piece.text.find(value, std::max(done, at + 1))) {
            if (!isReplaceable(piece.text, at, value.size()))
                continue;
            pieces.push_back({false, piece.text.substr(done, at - done)});
            pieces.insert(pieces.end(), newPieces.begin(), newPieces.end());
            done = at + value.size();
        }
        pieces.push_back({piece.isName, piece.text.substr(done)});
    }
    return textOf(pieces);
}

bool actsOn(const Step& step, const std::string& value) {
    return mentions(Step{step.action}, value) || std::ranges::any_of(step.checks, [&](const Check& check) {
               return check.target && mentions(*check.target, value);
           });
}

Step withValue(Step step, const std::string& name, const std::string& value) {
    rewriteTexts(step, [&](std::string& text, TextUse use) {
        std::vector<Piece> pieces = piecesOf(text);
        for (auto& piece : pieces)
            if (piece.isName && piece.text == name)
                piece = {false, use == TextUse::Pattern ? Pattern::quote(value) : value};
        text = textOf(pieces);
    });
    return step;
}

} // namespace reprise
