#pragma once

#include "formats/json.h"

namespace reprise {

/// "button 'Edit' in Payment".
std::string describeTarget(const json::object& target);
/// "Check that label 'Total' shows '17.64'".
std::string describeCheck(const json::object& check);
/// The step's `say`, or else what it does in plain words.
std::string describeStep(const json::object& step);

} // namespace reprise
