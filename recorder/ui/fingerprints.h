#pragma once
#include "recorder/ui/element.h"

namespace reprise::probe {

/// The fingerprints of an element that this target names.
Fingerprints fingerprintsOf(const ElementPtr& element, const Target& target);
/// The same for the entry of a menu or tab bar that is called `name`.
Fingerprints fingerprintsOf(Role role, const QString& name, const QStringList& names);

/// Lets the host work out which of `names` has replaced the missing one.
Failure withChoices(Failure failure, wire::ChoiceKind kind, const QString& wanted, const QStringList& names);
/// What has plainly replaced a lost target, if anything has.
std::optional<wire::Successor> successorOf(const wire::FindSuccessor& request);

} // namespace reprise::probe
