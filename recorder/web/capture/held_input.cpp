#include "recorder/web/capture/held_input.h"

#include "recorder/capture/qt_input.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/ui/element.h"

#include <QKeyEvent>

namespace reprise::probe::web {
namespace {

/// An item gets these in place of moves with no button down.
bool isHover(const QEvent& event) {
    return event.type() >= QEvent::HoverEnter && event.type() <= QEvent::HoverMove;
}

/// QEvent::clone would share the position with the events that come later.
std::unique_ptr<QInputEvent> copyOfInput(const QInputEvent& event) {
    if (isKeyEvent(&event)) {
        const auto& key = static_cast<const QKeyEvent&>(event);
        return std::make_unique<QKeyEvent>(key.type(), key.key(), event.modifiers(), key.nativeScanCode(),
                                           key.nativeVirtualKey(), key.nativeModifiers(), key.text(),
                                           key.isAutoRepeat(), key.count());
    }
    const QPointF local = localPositionOf(event);
    if (isHover(event)) {
        // Qt 5 has no other constructor.
        QT_WARNING_PUSH
        QT_WARNING_DISABLE_DEPRECATED
        return std::unique_ptr<QInputEvent>(new QHoverEvent(
            event.type(), local, static_cast<const QHoverEvent&>(event).oldPosF(), event.modifiers()));
        QT_WARNING_POP
    }
    if (isMouseEvent(&event)) {
        const auto& mouse = static_cast<const QMouseEvent&>(event);
        return std::make_unique<QMouseEvent>(mouse.type(), local, local, globalPositionOf(event),
                                             mouse.button(), mouse.buttons(), mouse.modifiers());
    }
    const auto& wheel = static_cast<const QWheelEvent&>(event);
    return std::make_unique<QWheelEvent>(local, globalPositionOf(event), wheel.pixelDelta(),
                                         wheel.angleDelta(), wheel.buttons(), wheel.modifiers(),
                                         wheel.phase(), wheel.inverted());
}

std::unique_ptr<QEvent> copyOfEvent(const QEvent& event) {
    if (event.type() == QEvent::Leave)
        return std::make_unique<QEvent>(QEvent::Leave);
    if (event.type() != QEvent::InputMethod) {
        const auto& input = static_cast<const QInputEvent&>(event);
        std::unique_ptr<QInputEvent> copy = copyOfInput(input);
        copy->setTimestamp(input.timestamp());
        return copy;
    }
    const auto& text = static_cast<const QInputMethodEvent&>(event);
    auto copy = std::make_unique<QInputMethodEvent>(text.preeditString(), text.attributes());
    copy->setCommitString(text.commitString(), text.replacementStart(), text.replacementLength());
    return copy;
}

} // namespace

bool isPageInput(const QEvent& event) {
    const QEvent::Type type = event.type();
    return isMouseEvent(&event) || isKeyEvent(&event) || isHover(event) || type == QEvent::Leave ||
           type == QEvent::Wheel || type == QEvent::InputMethod;
}

HeldInput::HeldInput(Page& itsPage, QObject* receiver, const QEvent& original)
    : page(&itsPage), surface(receiver), event(copyOfEvent(original)) {}

bool HeldInput::isPress() const {
    return event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
}

bool HeldInput::needsReading() const {
    return isGesture && !isForList &&
           (isPress() || event->type() == QEvent::KeyPress || commitsText(event.get()));
}

QPoint HeldInput::global() const {
    const QRect view = page->host()->bounds();
    const double ownWidth = page->view()->property("width").toDouble();
    return view.topLeft() +
           (localPositionOf(*event) * (ownWidth > 0 ? view.width() / ownWidth : 1)).toPoint();
}

} // namespace reprise::probe::web
