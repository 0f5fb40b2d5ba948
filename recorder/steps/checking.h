#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Clicks a Checkable, or the check box of a row or cell, until it is in that state.
Task<> setChecked(Job& job, const Element& element, bool checked);

} // namespace reprise::probe
