#include "recorder/platform/window_system.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/barrier.h"

#include <QPlatformSurfaceEvent>

namespace reprise::probe {
namespace {

bool destroysWindow(const QObject* receiver, const QEvent* event) {
    return event->type() == QEvent::PlatformSurface && receiver->isWindowType() &&
           static_cast<const QWindow*>(receiver)->type() != Qt::Popup &&
           static_cast<const QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
               QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed;
}

} // namespace

bool WindowSystem::intercept(QObject* receiver, const QEvent* event, bool real) {
    displayServer_->observe(receiver, event, real);
    cursor_.observe(event, real);
    const QEvent::Type type = event->type();
    if (real || type == QEvent::Timer || type == QEvent::MetaCall || type >= QEvent::User)
        asked_ = false;
    if (type == QEvent::Close && receiver->isWindowType() && event->spontaneous())
        asked_ = displayServer_->closeComesFromDesktop().value_or(asked_);
    if (real && !isDriving() && (type == QEvent::MouseButtonPress || type == QEvent::ShortcutOverride))
        yieldToPerson(receiver);
    if (destroysWindow(receiver, event) && displayServer_->losesFocusWithWindow())
        losingFocus_.setRemainingTime(displayServer_->focusLossDelay());
    const bool entersOrLeaves = (type == QEvent::Enter || type == QEvent::Leave) &&
                                receiver->isWindowType() && static_cast<QWindow*>(receiver)->handle();
    return isDriving() && (entersOrLeaves || (real && type == QEvent::MouseMove));
}

bool WindowSystem::nativeEventFilter(const QByteArray& type, void* message, NativeEventResult* /*result*/) {
    return guarded("the native event filter",
                   [&] { return dropsNativeEvent(displayServer_->decode(type, message)); });
}

bool WindowSystem::dropsNativeEvent(const NativeEvent& event) {
    asked_ = asked_ || event.kind == NativeEvent::FromWindowManager;
    if (event.kind != NativeEvent::FocusIn && event.kind != NativeEvent::FocusOut)
        return false;
    // A late focus event would close the menu or cell editor that a step has just opened, so none gets
    // through during a step or in the gap before the next. One that agrees with the probe does get through,
    // because it cancels a loss of focus that Qt has pending.
    const QWindow* used = windows_.lastUsed();
    const bool agrees =
        event.kind == NativeEvent::FocusIn && used && used->handle() && used->winId() == event.window;
    if (!agrees && (isDriving() || !keepsFocus_.hasExpired())) {
        missedFocus_ = true;
        return true;
    }
    losingFocus_.setRemainingTime(event.kind == NativeEvent::FocusOut ? displayServer_->focusLossDelay()
                                                                      : std::chrono::milliseconds(0));
    return false;
}

void WindowSystem::beginDriving() {
    ++drivers_;
    cursor_.beginDriving();
    displayServer_->beginStep();
}

void WindowSystem::endDriving() {
    if (--drivers_ == 0)
        cursor_.endDriving();
    keepsFocus_.setRemainingTime(1000);
}

void WindowSystem::yieldToPerson(const QObject* window) {
    keepsFocus_.setRemainingTime(0);
    if (std::exchange(missedFocus_, false) && !windows_.activate(window))
        missedFocus_ = true;
}

} // namespace reprise::probe
