#pragma once

#include <QRect>

namespace reprise::palette {

/// Where the bar sits. It grows away from the app, so that its buttons stay put and cover nothing.
struct DockPosition {
    /// The bar's top left corner, or its bottom left one if it grows upwards.
    QPoint anchor;
    bool upwards = false;
    /// How high it can grow before it leaves the screen or covers the app.
    int room = 0;
    /// The bar is above or below the app. A page too high for `room` then unfolds the other way, over the
    /// app.
    bool appIsBehind = false;
};

/// At a corner of the window, and outside it if the screen has room.
DockPosition dockPositionFor(const QRect& window, const QRect& screen, const QSize& bar);

/// The rectangle, moved as little as it takes to be on the screen.
QRect keptOnScreen(const QRect& screen, const QRect& rect);

} // namespace reprise::palette
