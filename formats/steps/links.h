#pragma once

#include "formats/json.h"

namespace reprise {

/// Turning a value that stands in a step into a name for it, and back. A value counts only as a whole word:
/// "2" is not in "12", "2.50" or "A-2".

/// Whether the step's action leans on the value, or one of its targets does.
bool actsOn(const json::object& step, const std::string& value);
/// Whether it stands anywhere in the step.
bool mentions(const json::object& step, const std::string& value);

/// With `${name}` wherever the value stood.
json::object withName(const json::object& step, const std::string& value, const std::string& name);
/// With `replacement`, which may hold names, wherever the value stood.
json::object withText(const json::object& step, const std::string& value, const std::string& replacement);
/// With the value wherever `${name}` stood.
json::object withValue(const json::object& step, const std::string& name, const std::string& value);

} // namespace reprise
