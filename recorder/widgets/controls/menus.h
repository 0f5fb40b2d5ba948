#pragma once

#include <QString>

class QAction;

namespace reprise::probe {

/// What a menu entry reads, without its mnemonic and shortcut.
QString entryText(const QAction* action);

} // namespace reprise::probe
