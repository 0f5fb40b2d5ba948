#pragma once

#include <string>
#include <vector>

namespace reprise {

/// A word that an app may have made up, such as "A-1009" or "7f3c91d2". Amounts, dates, times and small
/// numbers are not: a test should pin those.
struct Identifier {
    std::string value;
    /// Finds its like in a text like this one.
    std::string pattern;
    /// The words before it on its line, as far back as they are likely to stay the same.
    std::string lead;
};

std::vector<Identifier> identifiersIn(const std::string& text);
bool isIdentifier(const std::string& word);

} // namespace reprise
