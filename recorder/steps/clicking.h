#pragma once
#include "formats/steps/kinds/click.h"
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// As `clickablePlace`. If the click need not be taken, it may land on a disabled row, since the view tells
/// the app of that too.
WindowPoint placeToClick(const Job& job, const Element& element, const Target& place);

/// Activates the element's window, and presses and releases wherever `aim` says.
Task<> clickAt(Job& job, const Element& element, const std::function<WindowPoint()>& aim,
               Click click = Click());
/// Clicks an element in the way that it needs, and verifies what its signals can tell. `place` may say where.
Task<> clickElement(Job& job, const Element& element, Click click = Click(), const Target* place = nullptr);

/// All of a `click` step, but for the keys that it holds. A tap is a click with a finger.
Task<> clickAsInStep(Job& job, const Element& element, const steps::Click& step, bool isTap);
/// A plain click on the element itself, and never on a control inside it.
Task<> clickPlainly(Job& job, const Element& element, Click click = Click());

} // namespace reprise::probe
