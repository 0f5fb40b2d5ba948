#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

Task<> closeElement(Job& job, const Element& element);
/// Resizes a window or a column, and verifies its size.
Task<> resizeElement(Job& job, const Element& element, QSize size);
/// Closes all but the app's main window as Escape would.
Task<> closePopupsAndDialogs(Job& job);

} // namespace reprise::probe
