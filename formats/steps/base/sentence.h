#pragma once

#include "formats/model/check.h"
#include "formats/model/parameters.h"

namespace reprise {

/// A user's text as a sentence shows it: in quotes, on one line, and cut short.
std::string describeText(const std::string& text);
/// "File › Save".
std::string describePath(const Strings& path);
/// {"qty":2,"product":"Stapler"}.
std::string describeParameters(const Parameters& parameters);
/// "button 'Edit' in Payment".
std::string describeTarget(const Target& target);
/// What the sentence of a check starts with, unless the check has words of its own.
constexpr const char* checkOpening = "Check that ";
/// "Check that label 'Total' shows '17.64'".
std::string describeCheck(const Check& check);

} // namespace reprise
