#pragma once

#include "recorder/tree/element.h"

namespace reprise::probe {

/// The shown windows that a `window` value names; all of them for an empty one.
Elements windowsNamed(const QString& window);

/// Whether it names a row, item or column of its element.
bool namesPart(const json::object& target);
/// The shown elements that a target names, leaving aside its `nth`, `row`, `item` and `column`.
Elements matchesOf(const json::object& target);

/// The one element that a durable target names. Throws a Failure that helps to mend the target.
ElementPtr locate(const json::object& target);

} // namespace reprise::probe
