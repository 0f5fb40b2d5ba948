#include "formats/reports/python/literals.h"

#include "formats/base/text.h"
#include "formats/reports/source/characters.h"

#include <algorithm>

namespace reprise::python {
namespace {

bool hasAnyOf(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
}

char quoteFor(std::string_view text) {
    return hasAnyOf(text, "\"") && !hasAnyOf(text, "'") ? '\'' : '"';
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
    const char quote = quoteFor(text);
    if (hasAnyOf(text, "\\") && suitsRawString(text, quote))
        return std::string("r") + quote + std::string(text) + quote;
    return quote + escapedBetween(quote, text) + quote;
}

std::string joinedText(const std::vector<Piece>& pieces) {
    Strings terms;
    std::string expressions;
    std::string texts;
    for (const Piece& piece : pieces) {
        terms.push_back(piece.isName ? piece.text : literal(piece.text));
        (piece.isName ? expressions : texts) += piece.text;
    }
    // Before Python 3.12, these cannot stand between the braces.
    if (terms.size() <= 1 || hasAnyOf(expressions, "\\'#"))
        return terms.empty() ? literal("") : joined(terms, " + ");

    const char quote = quoteFor(texts);
    const auto suitsRaw = [&](const Piece& piece) {
        return suitsRawString(piece.text, quote) || piece.isName;
    };
    const bool isRaw = hasAnyOf(texts, "\\") && std::ranges::all_of(pieces, suitsRaw);
    std::string out = (isRaw ? "rf" : "f") + std::string(1, quote);
    for (const Piece& piece : pieces) {
        const std::string text = isRaw ? piece.text : escapedBetween(quote, piece.text);
        out += piece.isName ? "{" + replaced(piece.text, "\"", quote == '"' ? "'" : "\"") + "}"
                            : replaced(replaced(text, "{", "{{"), "}", "}}");
    }
    return out + quote;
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
