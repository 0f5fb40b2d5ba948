#pragma once

#include "recorder/tree/element.h"

namespace reprise::probe {

/// The plainest target that names this element and no other, preferring what survives change.
json::object durableTarget(const ElementPtr& element);

/// The plainest `window` value for this window.
QString durableWindow(const Element& window);

} // namespace reprise::probe
