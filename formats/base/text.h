#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

std::string inQuotes(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::string lowered(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);
/// Whether two texts differ in nothing but their numbers, as two readings of a clock do.
bool differOnlyInNumbers(std::string_view left, std::string_view right);
/// The fewest digits that read back as this number.
std::string shortestDigits(double number);
/// At most `bytes` long, cut between characters and marked with an ellipsis.
std::string clipped(std::string_view text, std::size_t bytes);
/// Drops bytes that are not UTF-8, which JSON cannot carry.
std::string validUtf8(std::string_view bytes);
/// Whether the bytes start with a byte order mark of UTF-16.
bool isUtf16(std::string_view bytes);
/// Takes the byte order from the mark, and drops what is not UTF-16. Throws Refusal if the system has no
/// converter.
std::string utf16ToUtf8(std::string_view bytes);
/// Lower-case ASCII letters and digits, with `separator` between the words.
std::string slug(std::string_view text, char separator);
/// Milliseconds since 1970 in local time, formatted by strftime.
std::string localTime(std::int64_t milliseconds, const char* format);

/// ISO 8601 in local time, with its offset.
std::string isoTime(std::int64_t milliseconds);
/// The "09:30:12" of such a time. A text that is too short to be one is given as it is.
std::string clockTimeOf(const std::string& time);
/// As text in XML or HTML.
std::string escapeMarkup(const std::string& text, bool inAttribute = true);

std::size_t editDistance(std::string_view left, std::string_view right);
/// "Did you mean 'x'?" when a known word is close, and otherwise the known words.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

} // namespace reprise
