#pragma once

#include "recorder/tree/element.h"

namespace reprise::probe {

/// A label's own text may name it for a click. For a check it is the very thing that may change.
enum class Naming { ToCheck, ToAct };

/// The plainest target that names this element and no other, preferring what survives change.
json::object durableTarget(const ElementPtr& element, Naming naming = Naming::ToCheck);

/// The plainest `window` value for this window.
QString durableWindow(const Element& window);

} // namespace reprise::probe
