#pragma once

#include <QPointF>

#include <vector>

class QEvent;
class QWindow;

namespace reprise::probe {

/// One finger of a touch event.
struct Finger {
    int id = 0;
    Qt::TouchPointState state = Qt::TouchPointPressed;
    QPointF global;
};

bool isTouchEvent(const QEvent& event);
/// Of a touch event.
std::vector<Finger> fingersOf(const QEvent& event);
/// Whether it is a mouse event that Qt has made of a touch which nothing took.
bool isMouseFromTouch(const QEvent& event);

/// Sends a touch event through the window system's interface, as QTest::touchEvent does, but with this
/// timestamp. The first call gives the app a touch screen.
void sendTouchEvent(QWindow* window, const std::vector<Finger>& fingers, unsigned timestamp);

/// QScroller takes no notice of timestamps, and asks a timer of its own. While one of these lives, that timer
/// tells the input's time, so that a flick is as fast on a loaded machine.
class ScrollerClock {
public:
    ScrollerClock();
    ~ScrollerClock();
    ScrollerClock(const ScrollerClock&) = delete;
    ScrollerClock& operator=(const ScrollerClock&) = delete;
};

} // namespace reprise::probe
