#include "engine/prove/varying_text.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"

#include <boost/algorithm/string/split.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr const char* momentMark = "‹time›";

Strings wordsBetweenSpaces(const std::string& text) {
    Strings words;
    boost::split(words, text, [](char each) { return each == ' '; });
    return words;
}

/// Also cut at punctuation, but not inside a number.
Strings wordsAndNumbersOf(const std::string& text) {
    static const Pattern border(R"([=;|"()\[\]/]|(?<!\d),|,(?!\d))");
    return wordsBetweenSpaces(border.replaceAll(text, " "));
}

bool holdsDigit(const std::string& word) {
    return word.find_first_of("0123456789") != std::string::npos;
}

bool differOnlyInWordsWithDigits(const Strings& left, const Strings& right) {
    return std::ranges::equal(left, right, [](const std::string& one, const std::string& other) {
        return one == other || (holdsDigit(one) && holdsDigit(other));
    });
}

} // namespace

std::string withoutTimes(const std::string& text) {
    static const Pattern time(R"((?<![\d:])\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?!\d)(?:\s?[AaPp][Mm]\b)?)");
    return holdsDigit(text) ? time.replaceAll(text, momentMark) : text;
}

std::string withoutTimesAndDates(const std::string& text) {
    // The names of days and months may be in any language, so a year must tell that they are such.
    static const Pattern date(
        R"((?<![\d.])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?)"
        R"(|\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d)(?!\.?\d))"
        R"(|\b(?:\p{L}+\.?, |\p{L}{3} )?(?:\d\d?\.? (?:de )?\p{L}+\.?(?: de)?|\p{L}+\.?  ?\d\d?,?))"
        R"((?: ‹time›(?: \w+)?)? 20\d\d\b)");
    static const Pattern partOfDate(
        R"((?:\b\d\d?\.? )?\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan(?:uary)?)"
        R"(|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:tember)?|Oct(?:ober)?)"
        R"(|(?:Nov|Dec)(?:ember)?)\b(?: \d\d?\b)?)"
        R"(|(?<![\d.,])20[2-9]\d(?:[01]\d[0-3]\d\d*)?(?![.,]?\d))");
    return partOfDate.replaceAll(date.replaceAll(withoutTimes(text), momentMark), momentMark);
}

bool hasTimeOrDate(const std::string& text) {
    return withoutTimesAndDates(text) != text;
}

bool mayBeVariantOf(const std::string& text, const Strings& seen) {
    // Where an outline cuts a long text depends on the length of the part that varies.
    if (text.find("\"… (") != std::string::npos)
        return !seen.empty();
    const auto readingsLike = [&](const Strings& pieces) {
        std::vector<Strings> alike;
        for (const std::string& each : seen)
            if (Strings others = wordsAndNumbersOf(each); differOnlyInWordsWithDigits(pieces, others))
                alike.push_back(std::move(others));
        return alike;
    };
    const Strings own = wordsAndNumbersOf(text);
    const std::vector<Strings> alike = readingsLike(own);
    // A reading that is like no other shows that the whole text varies.
    if (alike.size() < 2)
        return std::ranges::any_of(
            seen, [&](const std::string& each) { return readingsLike(wordsAndNumbersOf(each)).size() < 2; });
    for (std::size_t at = 0; at < own.size(); ++at) {
        const auto isAsFirst = [&](const Strings& words) { return words[at] == alike.front()[at]; };
        if (std::ranges::all_of(alike, isAsFirst) && !isAsFirst(own))
            return false;
    }
    return true;
}

std::optional<std::string> patternOfBoth(const std::string& first, const std::string& second) {
    Strings words = wordsBetweenSpaces(withoutTimesAndDates(first));
    const Strings others = wordsBetweenSpaces(withoutTimesAndDates(second));
    if (words.size() != others.size())
        return std::nullopt;
    std::size_t lasting = 0;
    for (std::size_t at = 0; at < words.size(); ++at) {
        std::string& word = words[at];
        if (word != others[at] || word.find("${") != std::string::npos) {
            // There is an empty word between two spaces, and after one at the end.
            word = word.empty() || others[at].empty() ? ".*" : ".+";
        } else {
            lasting += word.find(momentMark) == std::string::npos ? 1 : 0;
            word = replaced(Pattern::quote(word), Pattern::quote(momentMark), ".+");
        }
    }
    if (2 * lasting < words.size())
        return std::nullopt;
    return "(?s)^" + joined(words, " ") + "$";
}

} // namespace reprise
