#include "formats/base/text.h"

#include "formats/base/refusal.h"

#include <boost/date_time/c_time.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ctime>

namespace reprise {

std::string inQuotes(std::string_view text) {
    return std::string("'").append(text).append("'");
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const auto& part : parts)
        out.append(&part == parts.data() ? "" : separator).append(part);
    return out;
}

std::string lowered(std::string_view text) {
    std::string out(text);
    for (char& letter : out)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return out;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (from.empty())
        return text;
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

bool differOnlyInNumbers(std::string_view left, std::string_view right) {
    const auto withoutNumbers = [](std::string_view text) {
        std::string rest;
        for (const char byte : text)
            if (!std::isdigit(static_cast<unsigned char>(byte)))
                rest += byte;
            else if (!rest.ends_with('0'))
                rest += '0';
        return rest;
    };
    return withoutNumbers(left) == withoutNumbers(right);
}

std::string shortestDigits(double number) {
    // A whole number is never given an exponent, because a reader may want an integer there.
    const bool isWhole = std::abs(number) < 1e15 && number == std::trunc(number);
    std::array<char, 32> digits{};
    const auto written = isWhole
                             ? std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed)
                             : std::to_chars(digits.begin(), digits.end(), number);
    return {digits.data(), written.ptr};
}

std::string clipped(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes)
        return std::string(text);
    return validUtf8(text.substr(0, bytes)) + "…";
}

std::string validUtf8(std::string_view bytes) {
    return boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size());
}

bool isUtf16(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string utf16ToUtf8(std::string_view bytes) {
    std::string utf8(2 * bytes.size(), '\0');
    char* input = const_cast<char*>(bytes.data());
    char* output = utf8.data();
    std::size_t inputLeft = bytes.size();
    std::size_t outputLeft = utf8.size();
    iconv_t converter = iconv_open("UTF-8//IGNORE", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw unsupported("this system cannot convert UTF-16. Save the file as UTF-8.");
    iconv(converter, &input, &inputLeft, &output, &outputLeft);
    iconv_close(converter);
    utf8.resize(utf8.size() - outputLeft);
    return utf8;
}

std::string slug(std::string_view text, char separator) {
    std::string out;
    for (const char letter : lowered(text)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            out += letter;
        else if (!out.empty() && out.back() != separator)
            out += separator;
    }
    if (!out.empty() && out.back() == separator)
        out.pop_back();
    return out;
}

std::string localTime(std::int64_t milliseconds, const char* format) {
    const std::time_t seconds = milliseconds / 1000;
    std::tm parts{};
    boost::date_time::c_time::localtime(&seconds, &parts);
    std::array<char, 64> buffer{};
    return {buffer.data(), std::strftime(buffer.data(), buffer.size(), format, &parts)};
}

std::string isoTime(std::int64_t milliseconds) {
    std::string time = localTime(milliseconds, "%FT%T%z");
    return time.insert(time.size() - 2, ":");
}

std::string clockTimeOf(const std::string& time) {
    return time.size() < 19 ? time : time.substr(11, 8);
}

std::string escapeMarkup(const std::string& text, bool inAttribute) {
    std::string out;
    for (const char byte : replaced(replaced(validUtf8(text), "\xEF\xBF\xBE", "�"), "\xEF\xBF\xBF", "�")) {
        if (byte == '&')
            out += "&amp;";
        else if (byte == '<')
            out += "&lt;";
        else if (byte == '>')
            out += "&gt;";
        else if (byte == '"')
            out += "&quot;";
        else if (byte == '\n' && inAttribute)
            out += "&#10;";
        else if (static_cast<unsigned char>(byte) < 0x20 && byte != '\n' && byte != '\t')
            out += "�"; // XML 1.0 has no way to write a control character.
        else
            out += byte;
    }
    return out;
}

std::size_t editDistance(std::string_view left, std::string_view right) {
    constexpr std::size_t longest = 100;
    const std::string a = lowered(left.substr(0, longest));
    const std::string b = lowered(right.substr(0, longest));
    std::array<std::array<std::size_t, longest + 1>, longest + 1> cost;
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min(
                {cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped)
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a.size()][b.size()];
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
    const auto nearest =
        std::ranges::min_element(known, {}, [&](const auto& other) { return editDistance(word, other); });
    if (nearest == known.end())
        return "None is known.";
    if (editDistance(word, *nearest) <= std::max<std::size_t>(2, word.size() / 3))
        return "Did you mean " + inQuotes(*nearest) + "?";
    return "Use one of: " + joined(known, ", ") + ".";
}

} // namespace reprise
