#pragma once

#include "recorder/ui/element.h"

class QQuickWindow;

namespace reprise::probe::quick {

/// The MenuBar of Qt.labs.platform, which only a desktop with a global menu draws. Null if the window has
/// none, or has a bar of Qt Quick Controls too.
ElementPtr platformMenuBarOf(QQuickWindow* window);

} // namespace reprise::probe::quick
