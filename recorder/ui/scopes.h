#pragma once

#include "formats/model/scope_name.h"

#include <QStringList>

namespace reprise::probe {

/// Appends the scope name that a container gives by this title or id. An empty one gives none.
void addScope(QStringList& scopes, ScopeKind kind, const QString& name);

} // namespace reprise::probe
