#include "palette/docking.h"

#include <algorithm>
#include <tuple>

namespace reprise::palette {
namespace {

constexpr int windowGap = 6;

/// The places along each edge of the screen and of the windows.
QList<QPoint> placesAlongEdges(const QSize& bar, const Surroundings& around, int fullHeight) {
    const QRect& screen = around.screen;
    QList<int> lefts{screen.left(), screen.right() - bar.width() + 1};
    QList<int> tops{screen.top(), screen.bottom() - bar.height() + 1, screen.bottom() - fullHeight + 1};
    for (const QRect& window : around.windows) {
        lefts << window.right() + windowGap << window.left() - windowGap - bar.width()
              << window.right() - bar.width() + 1;
        tops << window.top() << window.bottom() + windowGap << window.top() - windowGap - bar.height();
    }
    QList<QPoint> places;
    for (const int left : lefts)
        for (const int top : tops)
            if (screen.contains(QRect({left, top}, bar)))
                places << QPoint(left, top);
    return places;
}

} // namespace

qint64 Surroundings::coveredBy(const QRect& rect) const {
    qint64 pixels = 0;
    for (const QRect& window : windows) {
        const QRect common = window & rect;
        pixels += qint64{common.width()} * common.height();
    }
    return pixels;
}

QRect DockPosition::rectFor(int height, int pageHeight) const {
    const int behind = unfoldsBackwards(height) ? pageHeight : 0;
    return {bar.left(), upwards ? bar.bottom() + 1 - height + behind : bar.top() - behind, bar.width(),
            height};
}

DockPosition dockPositionAt(const QRect& bar, const Surroundings& around, int fullHeight) {
    const int screenBelow = around.screen.bottom() + 1 - bar.top();
    const int screenAbove = bar.bottom() + 1 - around.screen.top();
    int below = screenBelow;
    int above = screenAbove;
    for (const QRect& window : around.windows) {
        if (window.right() < bar.left() || window.left() > bar.right())
            continue;
        if (window.bottom() >= bar.top())
            below = std::min(below, std::max(bar.height(), window.top() - bar.top()));
        if (window.top() <= bar.bottom())
            above = std::min(above, std::max(bar.height(), bar.bottom() - window.bottom()));
    }
    const bool upwards = below < fullHeight && std::pair(above, screenAbove) > std::pair(below, screenBelow);
    const auto [ahead, behind] =
        upwards ? std::pair(screenAbove, screenBelow) : std::pair(screenBelow, screenAbove);
    return {bar, upwards, upwards ? above : below, ahead < std::min(fullHeight, behind)};
}

DockPosition bestDockPosition(const QSize& bar, const Surroundings& around, int fullHeight) {
    constexpr int windowButtons = 110;
    const QRect main = around.windows.value(0, around.screen) & around.screen;
    // With no free place: over the empty ends of the title bar and the menu bar, clear of the window's
    // buttons.
    const QRect overTitle = keptOnScreen(
        around.screen, {{main.right() - bar.width() + 1 - windowButtons, main.top() - bar.height()}, bar});
    const auto cost = [&](const DockPosition& dock) {
        const QRect whole = dock.rectFor(fullHeight, fullHeight - bar.height());
        const int distance = (dock.bar.topLeft() - main.topRight()).manhattanLength();
        return std::tuple(around.coveredBy(dock.bar), !around.screen.contains(whole), around.coveredBy(whole),
                          dock.upwards, dock.bar == overTitle ? 0 : distance);
    };
    DockPosition best = dockPositionAt(overTitle, around, fullHeight);
    for (const QPoint& place : placesAlongEdges(bar, around, fullHeight))
        if (const DockPosition dock = dockPositionAt({place, bar}, around, fullHeight);
            cost(dock) < cost(best))
            best = dock;
    return best;
}

QRect keptOnScreen(const QRect& screen, const QRect& rect) {
    return {QPoint(std::max(screen.left(), std::min(rect.x(), screen.right() - rect.width() + 1)),
                   std::max(screen.top(), std::min(rect.y(), screen.bottom() - rect.height() + 1))),
            rect.size()};
}

} // namespace reprise::palette
