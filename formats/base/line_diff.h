#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// A line break at the end starts no further line.
std::vector<std::string> splitLines(std::string_view text);

/// For a failure's details. Lines that are only expected start with "- ", and those that are only there with
/// "+ ". It is short however long the two are.
std::vector<std::string> lineDiff(const std::vector<std::string>& expected,
                                  const std::vector<std::string>& actual);
/// The same for two texts. It is empty if they are short enough to compare by eye.
std::vector<std::string> textDiff(const std::string& expected, const std::string& actual);

} // namespace reprise
