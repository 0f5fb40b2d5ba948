#include "engine/run/secret_search.h"

#include <algorithm>
#include <cctype>

namespace reprise {
namespace {

constexpr std::string_view cutMark = "…";

/// Beyond ASCII, the letters are the characters of two bytes from "À" on: Latin, Greek, Cyrillic and so on.
bool startsLetter(unsigned char byte) {
    return byte < 0x80 ? std::isalnum(byte) != 0 : byte >= 0xC3 && byte <= 0xDF;
}

bool endsWithLetter(std::string_view text) {
    // These are how quoted text writes white space.
    if (text.empty() || text.ends_with("\\n") || text.ends_with("\\r") || text.ends_with("\\t"))
        return false;
    const bool isAscii = static_cast<unsigned char>(text.back()) < 0x80;
    return startsLetter(text[text.size() - (isAscii || text.size() == 1 ? 1 : 2)]);
}

} // namespace

bool isShortSecret(std::string_view secret) {
    return secret.size() < 3;
}

bool isWholeWord(std::string_view text, TextSpan span) {
    return !endsWithLetter(text.substr(0, span.begin)) &&
           (span.end == text.size() || !startsLetter(text[span.end]));
}

std::vector<TextSpan> occurrencesOf(std::string_view secret, std::string_view text) {
    std::vector<TextSpan> spans;
    if (secret.empty())
        return spans;
    for (auto at = text.find(secret); at != std::string_view::npos; at = text.find(secret, at + 1))
        if (const TextSpan span{at, at + secret.size()}; !isShortSecret(secret) || isWholeWord(text, span))
            spans.push_back(span);
    return spans;
}

std::vector<TextSpan> cutPartsOf(std::string_view secret, std::string_view text) {
    std::vector<TextSpan> spans;
    const auto add = [&](std::size_t begin, std::size_t length) {
        // "Save…" is no cut of "elephant".
        if (const TextSpan span{begin, begin + length};
            !isShortSecret(text.substr(begin, length)) || isWholeWord(text, span))
            spans.push_back(span);
    };
    for (auto cut = text.find(cutMark); cut != std::string_view::npos; cut = text.find(cutMark, cut + 1)) {
        const std::size_t after = cut + cutMark.size();
        for (std::size_t length = 1; length < secret.size(); ++length) {
            if (text.substr(0, cut).ends_with(secret.substr(0, length)))
                add(cut - length, length);
            if (text.substr(after).starts_with(secret.substr(secret.size() - length)))
                add(after, length);
        }
    }
    return spans;
}

std::size_t keywordLength(std::string_view text, const FieldPath& path) {
    const std::string_view field = path.isItem && path.parent ? path.parent->name : path.name;
    if (field != "window" && field != "scope")
        return 0;
    if (text == "main" || text == "dialog" || text == "popup" || text.starts_with("id:"))
        return text.size();
    for (const std::string_view keyword : {"dialog:", "window:", "tab:", "section:"})
        if (text.starts_with(keyword))
            return keyword.size();
    return 0;
}

} // namespace reprise
