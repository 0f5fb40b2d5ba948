#pragma once

#include <QRect>

#include <optional>

class QDockWidget;

namespace reprise::probe {

/// The separator of a main window that resizes a dock.
struct DockSeparator {
    /// In the main window.
    QRect strip;
    /// 1 if the dock grows as the separator moves right or down, and otherwise -1.
    int direction = 1;
};

/// The one for its width, or for its height. Of two, it is the one on the right or below.
std::optional<DockSeparator> separatorOf(const QDockWidget* dock, Qt::Orientation orientation);

} // namespace reprise::probe
