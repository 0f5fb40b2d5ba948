#pragma once

#include "formats/json.h"
#include "recorder/tree/element.h"

namespace reprise::probe {

/// Looks once, at all but a picture. Throws Failure unless the check, whose target is durable, holds now.
/// Gives its element, if it has one.
ElementPtr verifyCheck(const json::object& check);

} // namespace reprise::probe
