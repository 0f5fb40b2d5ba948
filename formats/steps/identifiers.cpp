#include "formats/steps/identifiers.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isAlphanumeric(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

/// Where the word that starts at `at` ends. A mark joins two parts of it, and a point two numbers.
std::size_t endOfWord(const std::string& text, std::size_t at) {
    const auto joins = [&](std::size_t mark) {
        const std::string_view letter(&text[mark], 1);
        return std::string_view("-_/").find(letter) != std::string_view::npos
                   ? isAlphanumeric(text[mark + 1])
                   : std::string_view(".,:").find(letter) != std::string_view::npos &&
                         isDigit(text[mark - 1]) && isDigit(text[mark + 1]);
    };
    while (at < text.size() && (isAlphanumeric(text[at]) || joins(at)))
        ++at;
    return at;
}

bool isMadeUp(const std::string& word, const std::string& lead) {
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(word, isDigit));
    if (digits == 0 || word.size() > 80 || word.find_first_of(".,:") != std::string::npos)
        return false;
    if (digits == word.size())
        return digits >= 4 || (digits >= 2 && lead.ends_with('#'));
    static const Pattern dateOrQuantity(R"(^\d{1,4}[-/]\d{1,2}[-/]\d{1,4}(T|$)|^\d+[a-zA-Z]{1,3}$)");
    return word.size() >= 4 && digits >= 2 && !dateOrQuantity.find(word);
}

std::string likeOf(const std::string& word) {
    const std::size_t number = word.find_last_not_of("0123456789") + 1;
    const bool counts = number < word.size() && std::ranges::none_of(word.substr(0, number), isDigit);
    // Random letters that happen to come first are no prefix.
    const bool hasPrefix = number > 0 && (!isAlphanumeric(word[number - 1]) ||
                                          std::isupper(static_cast<unsigned char>(word[0])));
    return counts && (number == 0 || hasPrefix) ? word.substr(0, number) + R"(\d+)" : R"([\w/-]*\d[\w/-]*)";
}

std::string leadOf(const std::string& before) {
    constexpr std::size_t longest = 24;
    std::string lead = before.substr(before.find_last_of("0123456789\n") + 1);
    while (lead.size() > longest && lead.find(' ') < lead.size() - 1)
        lead.erase(0, lead.find(' ') + 1);
    return lead;
}

} // namespace

std::vector<Identifier> identifiersIn(const std::string& text) {
    std::vector<Identifier> found;
    for (std::size_t at = 0; at < text.size() && found.size() < 20; ++at) {
        if (!isAlphanumeric(text[at]))
            continue;
        const std::string word = text.substr(at, endOfWord(text, at) - at);
        const std::size_t near = std::min<std::size_t>(at, 200);
        if (const std::string lead =
                std::ranges::any_of(word, isDigit) ? validUtf8(leadOf(text.substr(at - near, near))) : "";
            isMadeUp(word, lead))
            found.push_back({word, Pattern::quote(lead) + "(" + likeOf(word) + ")", lead});
        at += word.size();
    }
    return found;
}

bool isIdentifier(const std::string& word) {
    const auto found = identifiersIn("#" + word);
    return found.size() == 1 && found.front().value == word;
}

} // namespace reprise
