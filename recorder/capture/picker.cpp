#include "recorder/capture/picker.h"

#include "recorder/capture/offers.h"
#include "recorder/capture/qt_input.h"
#include "recorder/platform/device_pixels.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/screen.h"

#include <QMouseEvent>
#include <QScreen>

namespace reprise::probe {

void Picker::setActive(bool active) {
    active_ = active;
    hovered_.reset();
}

bool Picker::take(QObject* receiver, QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease)
        return std::exchange(tookPress_, false);
    if (event->type() == QEvent::MouseButtonDblClick)
        return tookPress_;
    if (isKeyEvent(event))
        return takeEscape(*static_cast<QKeyEvent*>(event));
    if (!active_)
        return false;
    auto* window = isMouseEvent(event) ? qobject_cast<QWindow*>(receiver) : nullptr;
    if (!window)
        return false;
    tookPress_ = tookPress_ || event->type() == QEvent::MouseButtonPress;
    pointAt(window, *static_cast<const QMouseEvent*>(event));
    return true;
}

bool Picker::takeEscape(QKeyEvent& event) {
    if (event.key() != Qt::Key_Escape)
        return false;
    if (event.type() == QEvent::KeyRelease)
        return event.isAutoRepeat() ? tookEscape_ : std::exchange(tookEscape_, false);
    if (!active_ && !offersAreShown_ && !(tookEscape_ && event.isAutoRepeat()))
        return tookEscape_ = false;
    // Qt asks with an override before it looks for a shortcut of the app, and some popups close at that.
    event.accept();
    if (event.type() == QEvent::KeyPress && !event.isAutoRepeat())
        notify_(wire::PickCancelled{});
    return tookEscape_ = true;
}

void Picker::pointAt(QWindow* window, const QMouseEvent& event) {
    ElementPtr element = screen::elementAt(window, window->mapToGlobal(localPositionOf(event).toPoint()));
    if (!element)
        return;
    // Pointing at a caption means the value that it names.
    if (const ElementPtr value = element->captioned(); value && !value->nameIsGuessed())
        element = value;
    const bool picks = event.type() == QEvent::MouseButtonPress;
    if (!picks && hovered_ && hovered_->alive() && hovered_->identity() == element->identity())
        return;
    hovered_ = element;
    const Rect bounds = toDevice(element->bounds() & window->screen()->virtualGeometry());
    const std::string what = element->describe().toStdString();
    if (!picks)
        return notify_(wire::ElementHovered{bounds, what});
    departures_.note(ScreenState());
    notify_(wire::ElementPicked{bounds, what, durableTarget(element, Naming::ToAct),
                                checksFor(element, departures_), textToOffer(element)});
}

} // namespace reprise::probe
