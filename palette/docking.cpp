#include "palette/docking.h"

#include <algorithm>

namespace reprise::palette {

DockPosition dockPositionFor(const QRect& window, const QRect& screen, const QSize& bar) {
    constexpr int gap = 6;
    const int beside = screen.bottom() - window.top();
    if (window.right() + gap + bar.width() <= screen.right())
        return {{window.right() + gap, window.top()}, false, beside};
    if (window.left() - gap - bar.width() >= screen.left())
        return {{window.left() - gap - bar.width(), window.top()}, false, beside};
    const int left = std::min(window.right(), screen.right()) - bar.width() + 1;
    const int below = screen.bottom() - window.bottom() - gap;
    const int above = window.top() - screen.top() - gap;
    if (below >= std::max(above, bar.height()))
        return {{left, window.bottom() + gap}, false, below, true};
    if (above >= bar.height())
        return {{left, window.top() - gap}, true, above, true};
    // Over the empty ends of the title bar and the menu bar, clear of the window's own buttons.
    constexpr int windowButtons = 110;
    return {{left - windowButtons, std::max(screen.top(), window.top() - bar.height())}, false, bar.height()};
}

QRect keptOnScreen(const QRect& screen, const QRect& rect) {
    return {QPoint(std::max(screen.left(), std::min(rect.x(), screen.right() - rect.width() + 1)),
                   std::max(screen.top(), std::min(rect.y(), screen.bottom() - rect.height() + 1))),
            rect.size()};
}

} // namespace reprise::palette
