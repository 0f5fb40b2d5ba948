#include "recorder/widgets/controls/docks.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStyle>

namespace reprise::probe {

std::optional<DockSeparator> separatorOf(const QDockWidget* dock, Qt::Orientation orientation) {
    const auto* window = qobject_cast<const QMainWindow*>(dock->parentWidget());
    if (!window || dock->isFloating() || !dock->isVisible())
        return std::nullopt;
    const int extent = window->style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent, nullptr, window);
    const QRect box = dock->geometry();
    for (const int direction : {1, -1}) {
        const QPoint start =
            direction > 0 ? box.bottomRight() + QPoint(1, 1) : box.topLeft() - QPoint(extent, extent);
        const QRect strip = orientation == Qt::Horizontal ? QRect(start.x(), box.top(), extent, box.height())
                                                          : QRect(box.left(), start.y(), box.width(), extent);
        if (window->isSeparator(strip.center()))
            return DockSeparator{strip, direction};
    }
    return std::nullopt;
}

} // namespace reprise::probe
