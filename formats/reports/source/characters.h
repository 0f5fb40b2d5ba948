#pragma once

#include <string>
#include <vector>

/// Users' text in source code of any language.
namespace reprise::source {

std::u32string characters(std::string_view text);
std::string utf8(char32_t character);
/// What a reader cannot see, or what reorders the line around it.
bool isInvisible(char32_t code);
/// The character as it stands in a literal between double quotes, in C++ and in Python alike.
std::string escaped(char32_t code);
/// With a space for each invisible character, so that it cannot leave its line.
std::string visibleText(std::string_view text);
/// Its visible words, in lines of at most so many bytes, unless one word is longer.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

} // namespace reprise::source
