#include "engine/mcp/broken_text.h"

#include "formats/base/text.h"

#include <charconv>

namespace reprise {
namespace {

constexpr std::size_t unicodeEscapeLength = 6;

/// Whether the text starts with the escape of one of the 1,024 surrogates from `first` on.
bool startsWithSurrogate(std::string_view text, unsigned first) {
    unsigned unit = 0;
    if (text.starts_with("\\u") && text.size() >= unicodeEscapeLength)
        std::from_chars(text.data() + 2, text.data() + unicodeEscapeLength, unit, 16);
    return unit >= first && unit < first + 0x400;
}

} // namespace

std::string withoutBrokenText(std::string_view json) {
    std::string kept;
    while (!json.empty()) {
        const bool isHigh = startsWithSurrogate(json, 0xD800);
        const bool isPair = isHigh && startsWithSurrogate(json.substr(unicodeEscapeLength), 0xDC00);
        if (!isPair && (isHigh || startsWithSurrogate(json, 0xDC00))) {
            json.remove_prefix(unicodeEscapeLength);
            continue;
        }
        // An escaped backslash starts no escape.
        const std::string_view next = json.substr(0, isPair            ? 2 * unicodeEscapeLength
                                                     : json[0] == '\\' ? 2
                                                                       : 1);
        kept += next;
        json.remove_prefix(next.size());
    }
    return validUtf8(kept);
}

} // namespace reprise
