#include "recorder/platform/driven_cursor.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"

#include <QCoreApplication>
#include <QCursor>
#include <QThread>

#include <utility>

namespace reprise::probe {
namespace {

/// The redirected functions outlive the probe, and any thread may call them.
DrivenCursor* cursorOfThisThread() noexcept {
    const QCoreApplication* application = QCoreApplication::instance();
    const Context* alive =
        application && application->thread() == QThread::currentThread() ? Context::current() : nullptr;
    return alive ? &alive->windowSystem().cursor() : nullptr;
}

std::optional<QPoint> drivenPosition() {
    DrivenCursor* cursor = cursorOfThisThread();
    return cursor ? cursor->position() : std::nullopt;
}

QPoint cursorPosition() {
    const std::optional<QPoint> driven = drivenPosition();
    return driven ? *driven : QCursor::pos();
}

QPoint cursorPositionOn(const QScreen* screen) {
    const std::optional<QPoint> driven = drivenPosition();
    return driven ? *driven : QCursor::pos(screen);
}

/// False if it is the real pointer that is to move.
bool moveDrivenCursor(QPoint global) {
    DrivenCursor* cursor = cursorOfThisThread();
    if (!cursor || (!cursor->isDriving() && !cursor->position()))
        return false;
    cursor->moveTo(global);
    return true;
}

void setCursorPosition(int x, int y) {
    if (!moveDrivenCursor({x, y}))
        QCursor::setPos(x, y);
}

void setCursorPositionOn(QScreen* screen, int x, int y) {
    if (!moveDrivenCursor({x, y}))
        QCursor::setPos(screen, x, y);
}

} // namespace

void DrivenCursor::beginDriving() {
    if (const quint64 now = countLoadedLibraries(); std::exchange(librariesLoaded_, now) != now)
        redirectCursor({cursorPosition, cursorPositionOn, setCursorPosition, setCursorPositionOn});
    isDriving_ = true;
}

void DrivenCursor::endDriving() {
    isDriving_ = false;
}

void DrivenCursor::noteRealPosition() {
    if (position_ && !realPosition_ && !isDriving_)
        realPosition_ = QCursor::pos();
}

void DrivenCursor::moveTo(QPoint global) {
    position_ = global;
    if (isDriving_)
        realPosition_.reset();
}

void DrivenCursor::observe(const QEvent* event, bool real) {
    const QEvent::Type type = event->type();
    if (real && !isDriving_ &&
        (type == QEvent::MouseButtonPress || type == QEvent::KeyPress || type == QEvent::Wheel))
        position_.reset();
}

std::optional<QPoint> DrivenCursor::position() {
    // The mouse may move outside the app's windows, where no event tells of it.
    if (position_ && realPosition_ && QCursor::pos() != *realPosition_)
        position_.reset();
    if (isDriving_)
        realPosition_.reset();
    return position_;
}

} // namespace reprise::probe
