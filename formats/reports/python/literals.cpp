#include "formats/reports/python/literals.h"

#include "formats/base/text.h"
#include "formats/reports/source/characters.h"

#include <algorithm>

namespace reprise::python {
namespace {

bool hasAnyOf(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
}

/// A pattern reads better in a raw string.
bool suitsRawString(std::string_view text, char quote) {
    return !hasAnyOf(text, {&quote, 1}) && !text.ends_with('\\') &&
           std::ranges::none_of(source::characters(text), source::isInvisible);
}

std::string escapedBetween(char quote, std::string_view text) {
    std::string out;
    for (const char32_t code : source::characters(text))
        out += code == '"' && quote != '"' ? "\"" : source::escaped(code);
    return out;
}

} // namespace

std::string literal(std::string_view text) {
    const char quote = hasAnyOf(text, "\"") && !hasAnyOf(text, "'") ? '\'' : '"';
    if (hasAnyOf(text, "\\") && suitsRawString(text, quote))
        return std::string("r") + quote + std::string(text) + quote;
    return quote + escapedBetween(quote, text) + quote;
}

std::string joinedText(const std::vector<Piece>& pieces) {
    Strings terms;
    bool suitsFString = true;
    bool hasBackslash = false;
    bool suitsRaw = true;
    for (const Piece& piece : pieces) {
        terms.push_back(piece.isName ? piece.text : literal(piece.text));
        if (piece.isName) {
            // Before Python 3.12, these cannot stand between the braces.
            suitsFString = suitsFString && !hasAnyOf(piece.text, "\\'#");
        } else {
            hasBackslash = hasBackslash || hasAnyOf(piece.text, "\\");
            suitsRaw = suitsRaw && suitsRawString(piece.text, '"');
        }
    }
    if (terms.size() <= 1 || !suitsFString)
        return terms.empty() ? literal("") : joined(terms, " + ");

    const bool isRaw = hasBackslash && suitsRaw;
    std::string out = isRaw ? "rf\"" : "f\"";
    for (const Piece& piece : pieces)
        out += piece.isName
                   ? "{" + replaced(piece.text, "\"", "'") + "}"
                   : replaced(replaced(isRaw ? piece.text : escapedBetween('"', piece.text), "{", "{{"), "}",
                              "}}");
    return out + "\"";
}

std::string identifier(const std::string& name) {
    static const std::string taken =
        " and as assert async await break class continue def del elif else except "
        "expect finally for from global if import in is l lambda nonlocal not or "
        "pass pytest raise re request return try ui while with yield ";
    const std::string words = slug(name, '_');
    if (words.empty() || std::isdigit(static_cast<unsigned char>(words.front())))
        return "value" + (words.empty() ? "" : "_" + words);
    return taken.find(" " + words + " ") == std::string::npos ? words : words + "_value";
}

} // namespace reprise::python
