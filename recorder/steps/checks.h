#pragma once

#include "formats/json.h"

namespace reprise::probe {

/// Looks once. Throws Failure unless the check, whose target is durable, holds now.
void verifyCheck(const json::object& check);

} // namespace reprise::probe
