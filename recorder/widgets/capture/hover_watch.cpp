#include "recorder/widgets/capture/hover_watch.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"

#include <QApplication>
#include <QResizeEvent>

namespace reprise::probe {
namespace {

/// A widget appears by being shown, by growing from nothing, or by sliding into its parent.
bool makesAppear(const QEvent* event, const QWidget* widget) {
    constexpr int thinnest = 3;
    const auto isThin = [](QSize size) { return std::min(size.width(), size.height()) < thinnest; };
    if (widget->isWindow())
        return false;
    if (event->type() == QEvent::Resize)
        return widget->isVisible() && isThin(static_cast<const QResizeEvent*>(event)->oldSize()) &&
               !isThin(widget->size());
    if (event->type() == QEvent::Move) {
        const QRect around = widget->parentWidget()->rect();
        const QRect before(static_cast<const QMoveEvent*>(event)->oldPos(), widget->size());
        return widget->isVisible() && isThin((before & around).size()) &&
               !isThin((widget->geometry() & around).size());
    }
    return event->type() == QEvent::Show;
}

} // namespace

void HoverWatch::observe(QObject* receiver, const QEvent* event, bool real) {
    const QEvent::Type type = event->type();
    auto* widget = receiver->isWidgetType() ? static_cast<QWidget*>(receiver) : nullptr;
    const bool isEntering = type == QEvent::Enter || type == QEvent::HoverEnter;
    const bool isArrival = isEntering || type == QEvent::HoverMove || type == QEvent::MouseMove;
    const bool isOtherCause = real || type == QEvent::Timer || type == QEvent::MetaCall ||
                              type == QEvent::SockAct || type == QEvent::UpdateRequest;
    // Qt also sends Enter to a widget that a click has shown under the pointer, which has not moved.
    if (receiver->isWindowType() && (real || type == QEvent::Enter))
        pointerIsMoving_ = isArrival;
    if (real && !isArrival) {
        last_ = {};
        sinceButtonOrKey_.start();
    }
    if (widget && isArrival && pointerIsMoving_ && QApplication::mouseButtons() == Qt::NoButton &&
        !context().windowSystem().isDriving()) {
        const QPoint point = localPositionOf(*event).toPoint();
        last_ = {widget, isEntering ? std::nullopt : std::optional(point)};
        sinceArrival_.start();
        isArriving_ = true;
    } else if (widget && last_.widget && makesAppear(event, widget)) {
        noteAppearance(widget);
    } else if (isOtherCause) {
        isArriving_ = false;
        pointerIsMoving_ = pointerIsMoving_ && real;
    }
}

void HoverWatch::noteAppearance(QWidget* widget) {
    // An app may let the pointer rest first. What shows soon after a click, or far away, has another cause.
    constexpr int longestRest = 1500;
    constexpr int longestAnswer = 700;
    constexpr QMargins nearby(50, 50, 50, 50);
    const QPoint pointer = last_.widget->mapToGlobal(last_.point.value_or(last_.widget->rect().center()));
    const bool followsRest = !sinceArrival_.hasExpired(longestRest) &&
                             (!sinceButtonOrKey_.isValid() || sinceButtonOrKey_.hasExpired(longestAnswer)) &&
                             (widget->rect() + nearby).contains(widget->mapFromGlobal(pointer));
    const bool isOfNewDialog = widget->window()->isModal() && widget->window() != last_.widget->window();
    if (isOfNewDialog || (!isArriving_ && !followsRest))
        return;
    removeIf(revelations_, [&](const Revelation& earlier) {
        return !earlier.shown || !earlier.shown->isVisible() || earlier.shown == widget;
    });
    revelations_.append({widget, last_});
}

std::optional<HoverWatch::Hover> HoverWatch::takeRevealerOf(const QWidget* widget) {
    for (const auto& [shown, hover] : std::exchange(revelations_, {}))
        if (shown && hover.widget && hover.widget->isVisible() &&
            (shown == widget || shown->isAncestorOf(widget)))
            return hover;
    return std::nullopt;
}

} // namespace reprise::probe
