#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Replaces the content of a field, combo or cell, or sets a slider. `commit` presses Enter afterwards.
Task<> typeInto(Job& job, const ElementPtr& element, const QString& text, bool commit);
/// Says in the step's result that the app shows something other than what was entered.
void remarkShown(Job& job, const QString& shown);
/// False if, after Enter, the field shows another value than was typed.
bool keptOnEnter(const Element& element, const QString& typed);

} // namespace reprise::probe
