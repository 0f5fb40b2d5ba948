#pragma once

#include "recorder/ui/element.h"

namespace reprise::probe {

/// The shown windows that a `window` value names; all of them for an empty one.
Elements windowsNamed(const WindowName& window);
/// The front one of those. Throws Failure if there is none.
ElementPtr locateWindow(const std::string& window);
/// The dialog that an `answer` step addresses: the one that asks something, else the front one, else null.
ElementPtr dialogToAnswer();

/// The shown elements that a target names, leaving aside its `nth`, `row`, `item` and `column`.
Elements matchesOf(const Target& target);

/// The one element that a durable target names. Throws a Failure that helps to mend the target.
ElementPtr locate(const Target& target);

} // namespace reprise::probe
