#pragma once

#include "recorder/tree/element.h"

namespace reprise::probe {

/// The fingerprints of an element that this target names, by key.
json::object fingerprintsOf(const ElementPtr& element, const json::object& target);
/// The same for the entry of a menu or tab bar that is called `name`.
json::object fingerprintsOf(const char* role, const QString& name, const QStringList& names);

/// Lets the host work out which of `names` has replaced the missing one.
Failure withChoices(Failure failure, const char* kind, const QString& wanted, const QStringList& names);

/// The `target` and `name` of what has plainly replaced a lost target, or nothing.
json::object successorOf(const json::object& request);

} // namespace reprise::probe
