#include "recorder/ui/scopes.h"

#include "recorder/runtime/strings.h"

namespace reprise::probe {

void addScope(QStringList& scopes, ScopeKind kind, const QString& name) {
    const QString written = kind == ScopeKind::Id ? name : name.simplified();
    if (!written.isEmpty())
        scopes << toQt(ScopeName::prefix(kind)) + written;
}

} // namespace reprise::probe
