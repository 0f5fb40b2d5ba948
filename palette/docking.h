#pragma once

#include <QRect>

namespace reprise::palette {

/// Where the bar sits. It grows away from the app, so that its buttons stay put and cover nothing.
struct Berth {
    /// The bar's top left corner, or its bottom left one if it grows upwards.
    QPoint anchor;
    bool upwards = false;
    /// How high it can grow before it leaves the screen or covers the app.
    int room = 0;
    /// The app is on its other side, and a page that has no room unfolds over that.
    bool facesApp = false;
};

/// At a corner of the window, and outside it if the screen has room.
Berth berthFor(const QRect& window, const QRect& screen, const QSize& bar);

QRect keptOn(const QRect& screen, const QRect& rect);

} // namespace reprise::palette
