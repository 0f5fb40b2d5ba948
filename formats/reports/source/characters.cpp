#include "formats/reports/source/characters.h"

#include <boost/locale/encoding_utf.hpp>

#include <array>
#include <cstdio>
#include <map>
#include <sstream>

namespace reprise::source {

std::u32string characters(std::string_view text) {
    return boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size());
}

std::string utf8(char32_t character) {
    return boost::locale::conv::utf_to_utf<char>(&character, &character + 1);
}

bool isInvisible(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0xA0) || code == 0x061C ||
           (code >= 0x200B && code <= 0x200F) || (code >= 0x2028 && code <= 0x202F) ||
           (code >= 0x2060 && code <= 0x206F) || code == 0xFEFF;
}

std::string escaped(char32_t code) {
    static const std::map<char32_t, const char*> named{{'"', "\\\""}, {'\\', "\\\\"}, {'\n', "\\n"},
                                                       {'\t', "\\t"}, {'\r', "\\r"},  {'\b', "\\b"}};
    if (named.contains(code))
        return named.at(code);
    if (!isInvisible(code))
        return utf8(code);
    // Unlike \x, these two end after a fixed number of digits.
    std::array<char, 16> digits{};
    std::snprintf(digits.data(), digits.size(), code < 0x80 ? "\\%03o" : "\\u%04x",
                  static_cast<unsigned>(code));
    return digits.data();
}

std::string visibleText(std::string_view text) {
    std::string out;
    for (const char32_t code : characters(text))
        out += isInvisible(code) ? " " : utf8(code);
    out.erase(out.find_last_not_of(' ') + 1);
    return out;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    std::istringstream words(visibleText(text));
    for (std::string word; words >> word;) {
        if (lines.empty() || lines.back().size() + 1 + word.size() > width)
            lines.push_back(word);
        else
            lines.back().append(" ").append(word);
    }
    return lines;
}

} // namespace reprise::source
