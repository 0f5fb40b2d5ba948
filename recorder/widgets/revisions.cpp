#include "recorder/widgets/revisions.h"

#include "recorder/platform/web_engine.h"
#include "recorder/plugins/plugins.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/embedding.h"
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

/// Whether every change to the widget shows up here as an event or a signal.
bool reportsEveryChange(const QWidget* widget) {
    const QWindow* window = widget->window()->windowHandle();
    if (!window || !window->isExposed() || !widget->updatesEnabled() || context().plugins().offersParts() ||
        hostsQuick(widget) || isWebView(widget) || viewShowing(widget) ||
        qobject_cast<const QGraphicsView*>(widget))
        return false;
    // A change of a view's data shows up only as a paint event, which a view that is clipped away does not
    // get.
    return !qobject_cast<const QAbstractItemView*>(widget) || !widget->isVisible() ||
           !unclippedRect(widget).isEmpty();
}

} // namespace

quint64 Revisions::of(const QWidget* widget) {
    if (const auto known = revisions_.constFind(widget); known != revisions_.cend())
        return *known;
    if (!reportsEveryChange(widget))
        return 0;

    if (!watched_.contains(widget)) {
        static const QMetaMethod slot =
            staticMetaObject.method(staticMetaObject.indexOfSlot("invalidateSender()"));
        if (const QMetaMethod changed = valueSignalOf(widget->metaObject()); changed.isValid())
            connect(widget, changed, this, slot);
        connect(widget, &QObject::objectNameChanged, this, &Revisions::invalidateSender);
    }
    const auto* label = qobject_cast<const QLabel*>(widget);
    watched_[widget] = label ? label->text() : QString();
    return revisions_[widget] = ++last_;
}

QMetaMethod Revisions::valueSignalOf(const QMetaObject* kind) {
    // By name, because a class that a script has made may be destroyed, and another take its address.
    auto known = valueSignals_.find(std::string_view(kind->className()));
    if (known == valueSignals_.end())
        known = valueSignals_.emplace(kind->className(), kind->userProperty().notifySignalIndex()).first;
    return kind->method(known->second);
}

void Revisions::invalidateSender() {
    guarded("a slot", [this] { invalidate(qobject_cast<QWidget*>(sender())); });
}

void Revisions::invalidate(const QWidget* widget) {
    for (; widget; widget = widget->isWindow() ? nullptr : widget->parentWidget())
        revisions_.remove(widget);
}

void Revisions::invalidateCaptioned(const QWidget* parent) {
    for (QObject* child : parent ? parent->children() : QObjectList()) {
        if (auto* label = qobject_cast<QLabel*>(child); label && label->buddy())
            invalidate(firstControlIn(label->buddy()));
        if (auto* widget = qobject_cast<QWidget*>(child); widget && !widget->isWindow())
            invalidate(firstControlIn(widget));
    }
}

void Revisions::observe(QObject* receiver, const QEvent* event) {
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
        invalidateCaptioned(widget);
        break;
    case QEvent::Paint:
        if (const auto* label = qobject_cast<const QLabel*>(widget);
            label && revisions_.contains(label) && watched_.value(label) != label->text())
            invalidateCaptioned(label->parentWidget());
        break;
    default:
        break;
    }
    invalidate(widget);
}

} // namespace reprise::probe
