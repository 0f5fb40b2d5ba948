#pragma once

#include "formats/codec/json.h"

namespace reprise {

/// Removes each argument and field that is null, at any depth, as some clients write null for one that they
/// do not use. A null stays where it removes a field, and among the user's own data, where it is a fault.
void dropNullArguments(const std::string& tool, json::value& arguments);

} // namespace reprise
