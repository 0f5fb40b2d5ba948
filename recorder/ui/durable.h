#pragma once

#include "recorder/ui/element.h"

namespace reprise::probe {

/// What a target is for. A label's own text may name it for an action, but not for a check, which tests that
/// text.
enum class Naming { ToCheck, ToAct };

/// The plainest target that names this element and no other, preferring what survives change.
Target durableTarget(const ElementPtr& element, Naming naming = Naming::ToCheck);
/// The same for a check of its text. A label that goes by that text could be found only while it shows it, so
/// any other name of it is better.
Target targetToCheck(const ElementPtr& element);

/// The `window` value that knows a dialog by its title. The title is cut where a number or a path starts,
/// because those differ from run to run.
WindowName dialogByTitle(const Element& dialog);
/// The plainest `window` value for this window.
WindowName durableWindow(const Element& window);

} // namespace reprise::probe
