#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Opens the list of a Choosable, and clicks the item.
Task<> chooseInCombo(Job& job, const Element& element, const QString& wanted);

} // namespace reprise::probe
