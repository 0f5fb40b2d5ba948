#pragma once

#include "recorder/ui/element.h"

namespace reprise::probe {

/// Throws Failure unless the durable target is known to name nothing that is shown. The rules in `without`
/// are left out.
void verifyAbsence(const Target& target, const StrictRules& without);

} // namespace reprise::probe
