#pragma once

#include "formats/json.h"

#include <optional>

namespace reprise {

/// Throws Refusal unless this is a Perl-style regular expression.
void validatePattern(const std::string& pattern);

/// A pattern that matches this text as it stands.
std::string quotePattern(std::string_view text);
/// What the pattern's first group matches, or else all of it.
std::optional<std::string> matchIn(const std::string& pattern, const std::string& text);

bool checksText(const json::object& check);

struct UnmetText {
    const char* field;
    /// Such as "contain 'x'".
    std::string words;
};

/// Tests `text`, `contains` and `matches`, and gives the first that does not hold.
std::optional<UnmetText> unmetText(const json::object& check, const std::string& actual);

} // namespace reprise
