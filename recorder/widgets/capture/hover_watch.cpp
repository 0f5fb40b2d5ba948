#include "recorder/widgets/capture/hover_watch.h"

#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"

#include <QApplication>

namespace reprise::probe {

void HoverWatch::observe(QObject* receiver, const QEvent* event, bool real) {
    const QEvent::Type type = event->type();
    auto* widget = receiver->isWidgetType() ? static_cast<QWidget*>(receiver) : nullptr;
    const bool isArrival = type == QEvent::Enter || type == QEvent::HoverEnter || type == QEvent::HoverMove ||
                           type == QEvent::MouseMove;
    const bool isOtherCause = real || type == QEvent::Timer || type == QEvent::MetaCall ||
                              type == QEvent::SockAct || type == QEvent::UpdateRequest;
    // Qt also sends Enter to a widget that a click has shown under the pointer, which has not moved.
    if (receiver->isWindowType() && (real || type == QEvent::Enter))
        pointerIsMoving_ = isArrival;
    if (widget && isArrival && pointerIsMoving_ && QApplication::mouseButtons() == Qt::NoButton &&
        !context().windowSystem().isDriving()) {
        entered_ = widget;
    } else if (widget && type == QEvent::Show && entered_ && !widget->isWindow()) {
        revelations_.removeIf([&](const Revelation& earlier) {
            return !earlier.shown || !earlier.shown->isVisible() || earlier.shown == widget;
        });
        revelations_.append({widget, entered_});
    } else if (isOtherCause) {
        entered_.clear();
        pointerIsMoving_ = pointerIsMoving_ && real;
    }
}

QWidget* HoverWatch::takeRevealerOf(const QWidget* widget) {
    for (const auto& [shown, hovered] : std::exchange(revelations_, {}))
        if (shown && hovered && (shown == widget || shown->isAncestorOf(widget)))
            return hovered;
    return nullptr;
}

} // namespace reprise::probe
