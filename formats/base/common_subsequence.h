#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace reprise {

/// The positions, in `left` and in `right`, of the most items that both have in the same order. After a
/// shared beginning, time and memory grow with the product of the two lengths.
template <class Items, class Projection = std::identity>
std::vector<std::pair<std::size_t, std::size_t>>
longestCommonSubsequence(const Items& left, const Items& right, const Projection& compared = {}) {
    const auto isSame = [&](std::size_t row, std::size_t column) {
        return compared(left[row]) == compared(right[column]);
    };
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    std::size_t start = 0;
    for (; start < std::min(left.size(), right.size()) && isSame(start, start); ++start)
        pairs.emplace_back(start, start);
    std::vector lengths(left.size() - start + 1, std::vector<std::uint32_t>(right.size() - start + 1));
    const auto length = [&](std::size_t row, std::size_t column) -> std::uint32_t& {
        return lengths[row - start][column - start];
    };
    for (std::size_t row = left.size(); row-- > start;)
        for (std::size_t column = right.size(); column-- > start;)
            length(row, column) = isSame(row, column)
                                      ? length(row + 1, column + 1) + 1
                                      : std::max(length(row + 1, column), length(row, column + 1));
    for (std::size_t row = start, column = start; row < left.size() && column < right.size();) {
        if (isSame(row, column))
            pairs.emplace_back(row++, column++);
        else if (length(row + 1, column) >= length(row, column + 1))
            ++row;
        else
            ++column;
    }
    return pairs;
}

} // namespace reprise
