#pragma once
#include "recorder/ui/element.h"

namespace reprise::probe {

/// The fingerprints of an element that this target names.
Fingerprints fingerprintsOf(const ElementPtr& element, const Target& target);
/// The same for the entry of a menu or tab bar that is called `name`.
Fingerprints fingerprintsOf(Role role, const QString& name, const QStringList& names);

/// Lets the host work out which of `names` has replaced the missing one.
Failure withChoices(Failure failure, wire::ChoiceKind kind, const QString& wanted, const QStringList& names);
/// What may have replaced a lost target, and the other pages that it may be on. Nothing if there is no
/// window.
std::optional<wire::Successors> successorOf(const wire::FindSuccessor& request);

} // namespace reprise::probe
