#pragma once

#include "formats/json.h"

#include <optional>

namespace reprise {

/// Throws Refusal unless this is a Perl-style regular expression.
void validatePattern(const std::string& pattern);

bool checksText(const json::object& check);

struct UnmetText {
    const char* field;
    /// Such as "contain 'x'".
    std::string words;
};

/// Tests `text`, `contains` and `matches`, and gives the first that does not hold.
std::optional<UnmetText> unmetText(const json::object& check, const std::string& actual);

} // namespace reprise
