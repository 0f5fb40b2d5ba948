#include "formats/reports/cpp/literals.h"

#include "formats/base/text.h"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <sstream>

namespace reprise::cpp {
namespace {

std::u32string characters(std::string_view text) {
    return boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size());
}

std::string utf8(char32_t character) {
    return boost::locale::conv::utf_to_utf<char>(&character, &character + 1);
}

/// What a reader cannot see, or what reorders the line around it.
bool isInvisible(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0xA0) || code == 0x061C ||
           (code >= 0x200B && code <= 0x200F) || (code >= 0x2028 && code <= 0x202F) ||
           (code >= 0x2060 && code <= 0x206F) || code == 0xFEFF;
}

std::string escaped(char32_t code) {
    static const std::map<char32_t, const char*> named{
        {'"', "\\\""}, {'\\', "\\\\"}, {'\n', "\\n"}, {'\t', "\\t"}, {'\r', "\\r"}};
    if (named.contains(code))
        return named.at(code);
    if (!isInvisible(code))
        return utf8(code);
    // Unlike \x, these two end after a fixed number of digits.
    std::array<char, 16> digits{};
    std::snprintf(digits.data(), digits.size(), code < 0x80 ? "\\%03o" : "\\u%04X",
                  static_cast<unsigned>(code));
    return digits.data();
}

} // namespace

std::string literal(std::string_view text) {
    const std::u32string codes = characters(text);
    if (text.find('\\') != std::string_view::npos && text.find(")\"") == std::string_view::npos &&
        text.find("??") == std::string_view::npos && std::ranges::none_of(codes, isInvisible))
        return "R\"(" + std::string(text) + ")\"";
    std::string out = "\"";
    for (const char32_t code : codes)
        out += code == '?' && out.back() == '?' ? "\\?" : escaped(code); // Two in a row may start a trigraph.
    out += '"';
    return text.find('\0') == std::string_view::npos
               ? out
               : "std::string(" + out + ", " + std::to_string(text.size()) + ")";
}

std::string commentText(std::string_view text) {
    std::string out;
    for (const char32_t code : characters(text))
        out += isInvisible(code) ? " " : utf8(code);
    out.erase(out.find_last_not_of(' ') + 1);
    // Either would join the next line to the comment.
    return out.ends_with('\\') || out.ends_with("?\?/") ? out + "." : out;
}

std::string comment(std::string_view text, const std::string& indent) {
    constexpr std::size_t width = 104;
    std::vector<std::string> lines;
    std::istringstream words(commentText(text));
    for (std::string word; words >> word;) {
        if (lines.empty() || indent.size() + lines.back().size() + word.size() > width)
            lines.emplace_back("//");
        lines.back().append(" ").append(word);
    }
    std::string out;
    for (const auto& line : lines)
        out.append(indent).append(commentText(line)).append("\n");
    return out;
}

std::string identifier(const std::string& name) {
    static const std::string taken = " alignas alignof and and_eq asm auto bitand bitor bool break case "
                                     "catch char char8_t char16_t char32_t class "
                                     "co_await co_return co_yield compl concept const const_cast consteval "
                                     "constexpr constinit continue decltype "
                                     "default delete do double dynamic_cast else enum errno expect explicit "
                                     "export extern false float for friend goto if "
                                     "inline int linux long mutable namespace new noexcept not not_eq "
                                     "nullptr operator or or_eq private protected "
                                     "public register reinterpret_cast requires return short signed sizeof "
                                     "static static_assert static_cast stderr "
                                     "stdin stdout struct switch template this thread_local throw true try "
                                     "typedef typeid typename ui union unix "
                                     "unsigned using virtual void volatile wchar_t while xor xor_eq ";
    const std::string words = slug(name, '_');
    return taken.find(" " + words + " ") == std::string::npos ? words : words + "_value";
}

} // namespace reprise::cpp
