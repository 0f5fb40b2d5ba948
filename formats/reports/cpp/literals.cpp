#include "formats/reports/cpp/literals.h"

#include "formats/base/text.h"
#include "formats/reports/source/characters.h"

#include <algorithm>

namespace reprise::cpp {

std::string literal(std::string_view text) {
    const std::u32string codes = source::characters(text);
    if (text.find('\\') != std::string_view::npos && text.find(")\"") == std::string_view::npos &&
        text.find("??") == std::string_view::npos && std::ranges::none_of(codes, source::isInvisible))
        return "R\"(" + std::string(text) + ")\"";
    std::string out = "\"";
    for (const char32_t code : codes)
        out += code == '?' && out.back() == '?' ? "\\?"
                                                : source::escaped(code); // Two in a row may start a trigraph.
    out += '"';
    return text.find('\0') == std::string_view::npos
               ? out
               : "std::string(" + out + ", " + std::to_string(text.size()) + ")";
}

std::string commentText(std::string_view text) {
    const std::string out = source::visibleText(text);
    // Either would join the next line to the comment.
    return out.ends_with('\\') || out.ends_with("?\?/") ? out + "." : out;
}

std::string comment(std::string_view text, const std::string& indent) {
    constexpr std::size_t width = 102;
    std::string out;
    for (const auto& line : source::wrapped(text, width - std::min(width, indent.size())))
        out.append(indent).append("// ").append(commentText(line)).append("\n");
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
