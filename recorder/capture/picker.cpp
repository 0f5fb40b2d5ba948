#include "recorder/capture/picker.h"

#include "recorder/capture/offers.h"
#include "recorder/capture/qt_input.h"
#include "recorder/platform/device_pixels.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/screen.h"

#include <QMouseEvent>
#include <QScreen>

namespace reprise::probe {

void Picker::setActive(bool active) {
    active_ = active;
    hovered_.reset();
}

bool Picker::take(QObject* receiver, const QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease)
        return std::exchange(tookPress_, false);
    if (event->type() == QEvent::MouseButtonDblClick)
        return tookPress_;
    if (!active_)
        return false;
    if (event->type() == QEvent::KeyPress && static_cast<const QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        notify_(wire::PickCancelled{});
        return true;
    }
    auto* window = isMouseEvent(event) ? qobject_cast<QWindow*>(receiver) : nullptr;
    if (!window)
        return false;
    tookPress_ = tookPress_ || event->type() == QEvent::MouseButtonPress;
    pointAt(window, *static_cast<const QMouseEvent*>(event));
    return true;
}

void Picker::pointAt(QWindow* window, const QMouseEvent& event) {
    ElementPtr element = screen::elementAt(window, window->mapToGlobal(event.position().toPoint()));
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
    if (picks)
        notify_(wire::ElementPicked{bounds, what, durableTarget(element, Naming::ToAct), checksFor(element)});
    else
        notify_(wire::ElementHovered{bounds, what});
}

} // namespace reprise::probe
