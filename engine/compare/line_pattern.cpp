#include "engine/compare/line_pattern.h"

#include <algorithm>
#include <cctype>
#include <span>

namespace reprise {
namespace {

bool isByteOfWord(unsigned char byte) {
    return byte >= 0x80 || std::isalnum(byte) != 0;
}

bool isDigitByte(unsigned char byte) {
    return std::isdigit(byte) != 0;
}

bool pieceFits(const std::string& own, const std::string& read) {
    return own.empty() || own == read;
}

std::size_t bytesOfWords(std::span<const std::string> pieces) {
    std::size_t bytes = 0;
    for (const std::string& piece : pieces)
        bytes += !piece.empty() && isByteOfWord(piece.front()) ? piece.size() : 0;
    return bytes;
}

void openWhatDiffers(Strings& own, const Strings& read) {
    for (std::size_t at = 0; at < own.size(); ++at)
        if (own[at] != read[at])
            own[at].clear();
}

std::string withNumbersLevelled(const Strings& pieces) {
    std::string text;
    for (const std::string& piece : pieces)
        text += std::ranges::any_of(piece, isDigitByte) ? "0" : piece;
    return text;
}

std::string withOpenPiecesNamed(const Strings& pieces) {
    std::string text;
    for (const std::string& piece : pieces)
        if (!piece.empty() || !text.ends_with(LinePattern::varies))
            text += piece.empty() ? LinePattern::varies : piece;
    return text;
}

} // namespace

Strings piecesOf(const std::string& text) {
    const auto joinsDigits = [&](std::size_t at) {
        return (text[at] == '.' || text[at] == ',' || text[at] == ':') && at + 1 < text.size() &&
               isDigitByte(text[at - 1]) && isDigitByte(text[at + 1]);
    };
    Strings pieces;
    for (std::size_t start = 0, end = 1; start < text.size(); start = end++) {
        while (isByteOfWord(text[start]) && end < text.size() &&
               (isByteOfWord(text[end]) || joinsDigits(end)))
            ++end;
        pieces.push_back(text.substr(start, end - start));
    }
    return pieces;
}

LinePattern::LinePattern(const ScreenLine& line)
    : place_(piecesOf(line.place)), text_(piecesOf(line.text)), family_(withNumbersLevelled(place_)),
      shape_(withNumbersLevelled(text_)) {}

bool LinePattern::alignsWith(const LinePattern& reading) const {
    return !gap_ && text_.size() == reading.text_.size();
}

std::pair<std::size_t, std::size_t> LinePattern::endsSharedWith(const LinePattern& reading) const {
    const Strings& read = reading.text_;
    std::size_t front = 0;
    while (front < std::min(gap_.value_or(text_.size()), read.size()) && pieceFits(text_[front], read[front]))
        ++front;
    std::size_t back = 0;
    while (back < std::min(text_.size() - gap_.value_or(front), read.size() - front) &&
           pieceFits(text_[text_.size() - 1 - back], read[read.size() - 1 - back]))
        ++back;
    return {front, back};
}

bool LinePattern::matches(const LinePattern& reading) const {
    if (family_ != reading.family_ || !std::ranges::equal(place_, reading.place_, pieceFits))
        return false;
    if (!gap_)
        return std::ranges::equal(text_, reading.text_, pieceFits);
    const auto [front, back] = endsSharedWith(reading);
    return front + back == text_.size();
}

std::size_t LinePattern::likeness(const LinePattern& reading) const {
    LinePattern both = *this;
    both.add(reading);
    return both.fixedBytes();
}

void LinePattern::add(const LinePattern& reading) {
    if (place_.size() == reading.place_.size())
        openWhatDiffers(place_, reading.place_);
    if (alignsWith(reading)) {
        openWhatDiffers(text_, reading.text_);
        return;
    }
    const auto [front, back] = endsSharedWith(reading);
    text_.erase(text_.begin() + static_cast<std::ptrdiff_t>(front),
                text_.end() - static_cast<std::ptrdiff_t>(back));
    gap_ = front;
}

std::size_t LinePattern::fixedBytes() const {
    return bytesOfWords(place_) + bytesOfWords(text_);
}

ScreenLine LinePattern::line() const {
    Strings text = text_;
    if (gap_)
        text.emplace(text.begin() + static_cast<std::ptrdiff_t>(*gap_));
    return {withOpenPiecesNamed(place_), withOpenPiecesNamed(text)};
}

} // namespace reprise
