#include "formats/base/line_diff.h"

#include "formats/base/common_subsequence.h"
#include "formats/base/text.h"

#include <algorithm>
#include <span>

namespace reprise {
namespace {

using TextLines = std::span<const std::string>;

constexpr std::size_t longestDiffLine = 200;

struct DiffLine {
    char sign;
    const std::string* text;
};

void addAlignedChanges(std::vector<DiffLine>& diff, TextLines expected, TextLines actual) {
    std::size_t left = 0;
    std::size_t right = 0;
    const auto addChangesBefore = [&](std::size_t leftEnd, std::size_t rightEnd) {
        while (left < leftEnd)
            diff.push_back({'-', &expected[left++]});
        while (right < rightEnd)
            diff.push_back({'+', &actual[right++]});
    };
    for (const auto& [sharedLeft, sharedRight] : longestCommonSubsequence(expected, actual)) {
        addChangesBefore(sharedLeft, sharedRight);
        diff.push_back({' ', &expected[left++]});
        ++right;
    }
    addChangesBefore(expected.size(), actual.size());
}

void addChangesByPosition(std::vector<DiffLine>& diff, TextLines expected, TextLines actual) {
    for (std::size_t at = 0; at < std::max(expected.size(), actual.size()); ++at) {
        const bool isSame = at < std::min(expected.size(), actual.size()) && expected[at] == actual[at];
        if (at < expected.size())
            diff.push_back({isSame ? ' ' : '-', &expected[at]});
        if (at < actual.size() && !isSame)
            diff.push_back({'+', &actual[at]});
    }
}

void addChanges(std::vector<DiffLine>& diff, TextLines expected, TextLines actual) {
    // To align more would cost too much.
    constexpr std::size_t mostPairs = 4'000'000;
    if (expected.size() * actual.size() <= mostPairs)
        addAlignedChanges(diff, expected, actual);
    else
        addChangesByPosition(diff, expected, actual);
}

std::vector<DiffLine> wholeDiff(TextLines expected, TextLines actual) {
    const std::size_t head = std::ranges::mismatch(expected, actual).in1 - expected.begin();
    const TextLines left = expected.subspan(head);
    const TextLines right = actual.subspan(head);
    const std::size_t tail =
        std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first - left.rbegin();
    std::vector<DiffLine> diff;
    for (const std::string& line : expected.first(head))
        diff.push_back({' ', &line});
    addChanges(diff, left.first(left.size() - tail), right.first(right.size() - tail));
    for (const std::string& line : expected.last(tail))
        diff.push_back({' ', &line});
    return diff;
}

/// A long line is shown from a little before where it differs from the one that it replaces.
std::string shownLine(const std::vector<DiffLine>& diff, std::size_t at) {
    constexpr std::size_t lead = 40;
    const auto& [sign, text] = diff[at];
    const std::size_t beside = sign == '-' ? at + 1 : at - 1;
    std::size_t from = 0;
    if (sign != ' ' && beside < diff.size() && diff[beside].sign == (sign == '-' ? '+' : '-')) {
        const std::size_t same = std::ranges::mismatch(*text, *diff[beside].text).in1 - text->begin();
        from = same + lead > longestDiffLine ? same - lead : 0;
    }
    const std::string part = clipped(validUtf8(text->substr(from)), longestDiffLine);
    return std::string{sign, ' '} + (from > 0 ? "…" : "") + replaced(part, "\r", "\\r");
}

} // namespace

std::vector<std::string> splitLines(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        lines.emplace_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

std::vector<std::string> lineDiff(const std::vector<std::string>& expected,
                                  const std::vector<std::string>& actual) {
    constexpr std::size_t around = 2;
    constexpr std::size_t mostLines = 60;
    const std::vector<DiffLine> diff = wholeDiff(expected, actual);
    const auto isChange = [](const DiffLine& line) { return line.sign != ' '; };
    std::vector<std::string> shown{"(- expected, + actual)"};
    std::size_t nextUnshown = 0;
    for (std::size_t at = 0; at < diff.size(); ++at) {
        const std::span before = std::span(diff).first(std::min(at + around + 1, diff.size()));
        if (std::ranges::none_of(before.subspan(at - std::min(at, around)), isChange))
            continue;
        if (shown.size() > mostLines) {
            if (const auto more = std::ranges::count_if(std::span(diff).subspan(at), isChange); more > 0)
                shown.push_back("… and " + counted(more, "more changed line"));
            break;
        }
        if (at > nextUnshown)
            shown.push_back("  (" + counted(at - nextUnshown, "equal line") + ")");
        shown.push_back(shownLine(diff, at));
        nextUnshown = at + 1;
    }
    return shown;
}

std::vector<std::string> textDiff(const std::string& expected, const std::string& actual) {
    constexpr std::size_t longestByEye = 80;
    const auto isShort = [](const std::string& text) {
        return text.size() <= longestByEye && text.find('\n') == std::string::npos;
    };
    if (isShort(expected) && isShort(actual))
        return {};
    // With a line break added, one that only one text ends in shows as an empty line.
    return lineDiff(splitLines(expected + "\n"), splitLines(actual + "\n"));
}

} // namespace reprise
