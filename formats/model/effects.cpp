#include "formats/model/effects.h"

#include "formats/base/text.h"
#include "formats/model/fingerprint.h"

#include <iomanip>
#include <iterator>
#include <sstream>

namespace reprise {
namespace {

struct EffectLine {
    char sign = 0;
    std::string role;
    std::string name;
    std::optional<std::string> value;
    /// Such as "checked".
    std::string checkState;
};

EffectLine parseEffect(const std::string& effect) {
    EffectLine line;
    std::istringstream stream(effect);
    stream >> line.sign >> line.role >> std::ws;
    if (stream.peek() == '"')
        stream >> std::quoted(line.name) >> std::ws;
    if (stream.peek() == '=')
        stream.ignore() >> std::quoted(line.value.emplace());
    for (std::string word; stream >> word;)
        if (word == "checked" || word == "unchecked" || word == "mixed")
            line.checkState = word;
    return line;
}

bool differsInEachRun(const std::string& word) {
    const bool hasDigit = word.find_first_of("0123456789") != std::string::npos;
    const bool isDate = std::ranges::count(word, '-') > 1 || std::ranges::count(word, '.') > 1;
    const bool isTime = word.find(':') < word.size() - 1;
    return std::ranges::count(word, '/') > 1 || (hasDigit && (isDate || isTime));
}

/// A row's words are sorted, because its columns may have been reordered.
std::string lastingWords(const std::string& text, bool isRow) {
    std::istringstream stream(text);
    Strings words{std::istream_iterator<std::string>(stream), {}};
    std::erase_if(words, differsInEachRun);
    if (isRow)
        std::ranges::sort(words);
    return joined(words, " ");
}

/// What it shows, as opposed to what it is called.
std::string contentOf(const EffectLine& line) {
    if (line.role == "row")
        return line.name + " " + line.checkState;
    if (line.sign == '-')
        return {};
    if (line.value)
        return *line.value;
    const bool isWindow = line.role == "dialog" || line.role == "window";
    if (line.role == "label" || (isWindow && line.sign == '+'))
        return line.name;
    return line.sign == '~' ? line.checkState : "";
}

} // namespace

std::optional<EffectMark> markOf(const std::string& effect) {
    const EffectLine line = parseEffect(effect);
    const std::string shape = line.sign + line.role;
    if (line.role == "tabs")
        return line.sign == '~' ? std::optional(EffectMark{shape, {}}) : std::nullopt;
    const std::string content = lastingWords(contentOf(line), line.role == "row");
    if (content.empty())
        return std::nullopt;
    return EffectMark{shape, peerHash(content)};
}

EffectMarks marksOf(const Strings& effects) {
    EffectMarks marks;
    for (const auto& effect : effects)
        if (auto mark = markOf(effect))
            marks.push_back(std::move(*mark));
    return marks;
}

std::string writtenMarks(const EffectMarks& marks) {
    Strings words;
    for (const auto& [shape, content] : marks)
        words.push_back(content.empty() ? shape : joined({shape, content}, ":"));
    return joined(words, " ");
}

EffectMarks readMarks(const std::string& text) {
    EffectMarks marks;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) {
        const std::size_t colon = word.find(':');
        marks.push_back({word.substr(0, colon), colon == std::string::npos ? "" : word.substr(colon + 1)});
    }
    return marks;
}

} // namespace reprise
