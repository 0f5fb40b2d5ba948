#pragma once

#include "recorder/ui/element.h"

class QAction;
class QWidget;

namespace reprise::probe {

/// What a menu entry reads, without its mnemonic and shortcut.
QString entryText(const QAction* action);
/// Null if the menu or menu bar does not show this action as an entry.
ElementPtr entryElement(QWidget* menu, QAction* action);

} // namespace reprise::probe
