#pragma once

#include <QQuickItem>

namespace reprise::probe::quick {

/// Why a person cannot see an item that is not hidden, as words that follow its name. Empty if they can see
/// some of it, or could scroll to it.
QString whyItemIsUnseen(QQuickItem* item);

} // namespace reprise::probe::quick
