#pragma once

#include <QList>
#include <QRect>

namespace reprise::palette {

/// The screen, and the frames of the app's windows on it.
struct Surroundings {
    QRect screen;
    /// The main window comes first.
    QList<QRect> windows;

    /// How many pixels of the windows a rectangle covers. One that is in two windows counts twice.
    qint64 coveredBy(const QRect& rect) const;
};

/// Where the bar sits. It grows away from the app, so that its buttons stay put and cover nothing.
struct DockPosition {
    QRect bar;
    bool upwards = false;
    /// How high it can grow before it leaves the screen or covers the app.
    int room = 0;
    /// The screen is too short for a page in that direction. One that is too high for `room` then unfolds the
    /// other way, over the app.
    bool appIsBehind = false;

    /// The whole palette when it has this height, of which `pageHeight` is the page's.
    QRect rectFor(int height, int pageHeight) const;
    bool unfoldsBackwards(int height) const { return appIsBehind && height > room; }
};

/// How a bar at this place grows. `fullHeight` is that of the palette with its highest page.
DockPosition dockPositionAt(const QRect& bar, const Surroundings& around, int fullHeight);
/// The place where the bar covers least of the app, then where its pages do, and then the one nearest to the
/// main window's top right corner.
DockPosition bestDockPosition(const QSize& bar, const Surroundings& around, int fullHeight);

/// The rectangle, moved as little as it takes to be on the screen.
QRect keptOnScreen(const QRect& screen, const QRect& rect);

} // namespace reprise::palette
