#pragma once

#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// For input that may dismiss this window. It breaks a rule if that is an error box which no step has
/// addressed, and gives whether it has.
bool requireExpectedIfError(Job& job, const Element& window);
/// The same for a window that is known to be unexpected.
bool refuseToDismissIfError(Job& job, const Element& window);

} // namespace reprise::probe
