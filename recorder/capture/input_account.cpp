#include "recorder/capture/input_account.h"

#include "recorder/capture/recorder.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/platform/touch.h"
#include "recorder/runtime/barrier.h"

#include <QKeyEvent>
#include <QWindow>

namespace reprise::probe {

void InputAccount::observe(QObject* receiver, const QEvent* event, bool real) {
    const QEvent::Type type = event->type();
    // The window inside a QQuickWidget gets the event that the window around it has just had.
    const bool isWindow = receiver->isWindowType() && static_cast<QWindow*>(receiver)->handle();
    if (real && (isWindow || type == QEvent::Shortcut))
        observeInput(event);
    if (real && isWindow)
        touches_.observe(static_cast<QWindow*>(receiver), *event);
    if (!isWindow)
        return;
    if (type == QEvent::FocusOut)
        recorder_.report(capture::KeyReleased{});
    if ((real && type == QEvent::MouseMove) || type == QEvent::Enter || type == QEvent::Leave ||
        type == QEvent::FocusIn || type == QEvent::FocusOut)
        recorder_.effects().personMoved();
}

void InputAccount::observeInput(const QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        pressedAt_ = globalPositionOf(*event);
        // It is the same input as the touch that nothing has taken.
        if (open_ == QEvent::TouchBegin && isMouseFromTouch(*event)) {
            open_ = QEvent::MouseButtonPress;
            break;
        }
        [[fallthrough]];
    case QEvent::TouchBegin:
    case QEvent::KeyPress:
    case QEvent::Shortcut:
    case QEvent::Wheel:
        open(event->type());
        break;
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        if (const auto* mouse = static_cast<const QMouseEvent*>(event); mouse->buttons() || mouse->button()) {
            const QPoint offset = (globalPositionOf(*mouse) - pressedAt_).toPoint();
            recorder_.report(
                capture::PointerDragged{{offset.x(), offset.y()}, capture::Milliseconds(mouse->timestamp())});
        }
        break;
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd:
        // They may come before the event loop turns.
        if (open_ == QEvent::TouchBegin)
            close();
        break;
    case QEvent::KeyRelease:
        if (const auto* key = static_cast<const QKeyEvent*>(event); !key->isAutoRepeat())
            recorder_.report(capture::KeyReleased{key->nativeScanCode()});
        break;
    default:
        break;
    }
}

void InputAccount::open(QEvent::Type type) {
    // Several inputs may arrive before the event loop turns.
    close();
    open_ = type;
    recorder_.takeOutcome();
    QMetaObject::invokeMethod(
        this, [this] { guarded("capture", [this] { close(); }); }, Qt::QueuedConnection);
    if (type == QEvent::MouseButtonPress || type == QEvent::TouchBegin)
        recorder_.effects().pressArrives();
}

void InputAccount::close() {
    const QEvent::Type type = std::exchange(open_, QEvent::None);
    if (type == QEvent::None)
        return;
    if (type == QEvent::TouchBegin)
        touches_.reportBeginning();
    recorder_.effects().pressHandled();
    std::optional<InputOutcome> outcome = recorder_.takeOutcome();
    if (recorder_.takePostponement())
        return;
    // Qt drops a turn of the wheel outside an open popup.
    if (!outcome && type != QEvent::Wheel) {
        recorder_.report(capture::InputLost{type == QEvent::MouseButtonPress ? "Clicked"
                                            : type == QEvent::TouchBegin     ? "Touched"
                                                                             : "Pressed a key"});
        outcome = recorder_.takeOutcome();
    }
    notify_(wire::InputAccounted{outcome.value_or(InputOutcome::NoEffect)});
}

} // namespace reprise::probe
