#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Activates the element's window, and presses and releases wherever `aim` says.
Task<> clickAt(Job& job, const Element& element, const std::function<WindowPoint()>& aim,
               Click click = Click());
/// Clicks an element in the way that it needs, and verifies what its signals can tell.
Task<> clickElement(Job& job, const Element& element, Click click = Click(),
                    std::optional<QPoint> point = std::nullopt);
/// A plain click on the element itself, and never on a control inside it.
Task<> clickPlainly(Job& job, const Element& element, Click click = Click());

} // namespace reprise::probe
