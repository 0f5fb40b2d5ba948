#include "recorder/platform/touch.h"

#include "recorder/platform/input.h"
#include "recorder/platform/qt_symbols.h"
#include "recorder/runtime/context.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTouchEvent>

// Qt exports these for QtTest under its public symbol version, so they need no private header.
#if QT_VERSION_MAJOR == 5
#include <QTouchDevice>

QT_BEGIN_NAMESPACE
Q_GUI_EXPORT void qt_handleTouchEvent(QWindow* window, QTouchDevice* device,
                                      const QList<QTouchEvent::TouchPoint>& points,
                                      Qt::KeyboardModifiers modifiers);
namespace QTest {
Q_GUI_EXPORT QTouchDevice* createTouchDevice(QTouchDevice::DeviceType type);
}
QT_END_NAMESPACE
#else
#include <QtGui/qtestsupport_gui.h>
#endif

namespace reprise::probe {
namespace {

#if QT_VERSION_MAJOR == 5

QTouchDevice* touchScreen() {
    static QTouchDevice* device = nullptr;
    // The devices go with the application, and an app may make a second one.
    if (!QTouchDevice::devices().contains(device))
        device = QTest::createTouchDevice(QTouchDevice::TouchScreen);
    return device;
}

QTouchEvent::TouchPoint touchPointOf(const Finger& finger) {
    QTouchEvent::TouchPoint point(finger.id);
    point.setState(finger.state);
    point.setScreenPos(finger.global);
    point.setPressure(finger.state == Qt::TouchPointReleased ? 0 : 1);
    return point;
}

std::vector<Finger> fingersIn(const QTouchEvent& event) {
    std::vector<Finger> fingers;
    for (const QTouchEvent::TouchPoint& point : event.touchPoints())
        fingers.push_back({point.id(), point.state(), point.screenPos()});
    return fingers;
}

#else

QPointingDevice* touchScreen() {
    static QPointer<QPointingDevice> device;
    // The devices go with the application, and an app may make a second one.
    if (!QInputDevice::devices().contains(device))
        device = QTest::createTouchDevice();
    return device;
}

QEventPoint touchPointOf(const Finger& finger) {
    return {finger.id, static_cast<QEventPoint::State>(finger.state), finger.global, finger.global};
}

std::vector<Finger> fingersIn(const QTouchEvent& event) {
    std::vector<Finger> fingers;
    for (const QEventPoint& point : event.points())
        fingers.push_back(
            {point.id(), static_cast<Qt::TouchPointState>(point.state()), point.globalPosition()});
    return fingers;
}

#endif

/// What the next QElapsedTimer that is asked on this thread must tell.
thread_local std::optional<unsigned> timestampToGive;
thread_local int scrollerClocks = 0;

/// Qt stamps QtTest's touch events with the real time, by which a loaded machine would slow a flick down.
qint64 elapsedOrInputTime(const QElapsedTimer* timer) {
    if (const std::optional<unsigned> timestamp = std::exchange(timestampToGive, std::nullopt))
        return *timestamp;
    const Context* alive = scrollerClocks > 0 ? Context::current() : nullptr;
    return alive && isStaticDataOfQtWidgets(timer) ? alive->input().timestamp : timer->elapsed();
}

} // namespace

bool isTouchEvent(const QEvent& event) {
    return event.type() == QEvent::TouchBegin || event.type() == QEvent::TouchUpdate ||
           event.type() == QEvent::TouchEnd || event.type() == QEvent::TouchCancel;
}

std::vector<Finger> fingersOf(const QEvent& event) {
    return fingersIn(static_cast<const QTouchEvent&>(event));
}

bool isMouseFromTouch(const QEvent& event) {
    return event.type() >= QEvent::MouseButtonPress && event.type() <= QEvent::MouseMove &&
           static_cast<const QMouseEvent&>(event).source() == Qt::MouseEventSynthesizedByQt;
}

void sendTouchEvent(QWindow* window, const std::vector<Finger>& fingers, unsigned timestamp) {
    QList<decltype(touchPointOf({}))> points;
    for (const Finger& finger : fingers)
        points << touchPointOf(finger);
    auto* device = touchScreen();
    if (fingers.front().state == Qt::TouchPointPressed)
        redirectElapsedTime(elapsedOrInputTime);
    timestampToGive = timestamp;
    qt_handleTouchEvent(window, device, points, Qt::NoModifier);
    timestampToGive.reset();
}

ScrollerClock::ScrollerClock() {
    redirectElapsedTime(elapsedOrInputTime);
    ++scrollerClocks;
}

ScrollerClock::~ScrollerClock() {
    --scrollerClocks;
}

} // namespace reprise::probe
