#include "recorder/widgets/stamps.h"

#include "recorder/plugins/plugins.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"

#include <QAbstractItemView>
#include <QEvent>
#include <QGraphicsView>
#include <QLabel>
#include <QMetaProperty>
#include <QWindow>

namespace reprise::probe {
namespace {

Stamps* currentStamps = nullptr;

/// Whether every change to it comes to be known here.
bool tellsOfChanges(const QWidget* widget) {
    const QWindow* window = widget->window()->windowHandle();
    if (!window || !window->isExposed() || !widget->updatesEnabled() || Plugins::instance().offersParts() ||
        hostsQuick(widget) || qobject_cast<const QGraphicsView*>(widget))
        return false;
    // A view tells only by painting.
    return !qobject_cast<const QAbstractItemView*>(widget) || !widget->isVisible() ||
           !unclippedRect(widget).isEmpty();
}

} // namespace

Stamps::Stamps() {
    currentStamps = this;
}

Stamps& Stamps::instance() {
    return *currentStamps;
}

quint64 Stamps::of(const QWidget* widget) {
    if (const auto known = stamps_.constFind(widget); known != stamps_.cend())
        return *known;
    if (!tellsOfChanges(widget))
        return 0;

    if (!watched_.contains(widget)) {
        static const QMetaMethod slot =
            staticMetaObject.method(staticMetaObject.indexOfSlot("touchSender()"));
        if (const QMetaMethod changed = widget->metaObject()->userProperty().notifySignal();
            changed.isValid())
            connect(widget, changed, this, slot);
        connect(widget, &QObject::objectNameChanged, this, &Stamps::touchSender);
    }
    const auto* label = qobject_cast<const QLabel*>(widget);
    watched_[widget] = label ? label->text() : QString();
    return stamps_[widget] = ++last_;
}

void Stamps::touchSender() {
    touch(qobject_cast<QWidget*>(sender()));
}

void Stamps::touch(const QWidget* widget) {
    for (; widget; widget = widget->isWindow() ? nullptr : widget->parentWidget())
        stamps_.remove(widget);
}

void Stamps::touchCaptioned(const QWidget* parent) {
    for (QObject* child : parent ? parent->children() : QObjectList()) {
        if (auto* label = qobject_cast<QLabel*>(child); label && label->buddy())
            touch(leadIn(label->buddy()));
        if (auto* widget = qobject_cast<QWidget*>(child); widget && !widget->isWindow())
            touch(leadIn(widget));
    }
}

void Stamps::observe(QObject* receiver, const QEvent* event) {
    if (watched_.isEmpty() || !receiver->isWidgetType())
        return;
    const auto* widget = static_cast<QWidget*>(receiver);
    switch (event->type()) {
    case QEvent::MouseMove:
    case QEvent::HoverMove:
    case QEvent::UpdateRequest:
        return;
    case QEvent::Destroy:
        watched_.remove(widget);
        break;
    case QEvent::LayoutRequest:
        touchCaptioned(widget);
        break;
    case QEvent::Paint:
        if (const auto* label = qobject_cast<const QLabel*>(widget);
            label && stamps_.contains(label) && watched_.value(label) != label->text())
            touchCaptioned(label->parentWidget());
        break;
    default:
        break;
    }
    touch(widget);
}

} // namespace reprise::probe
