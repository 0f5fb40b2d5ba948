#include "recorder/platform/linux/wayland_popups.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/runtime/barrier.h"

#include <QGuiApplication>
#include <QTimer>

namespace reprise::probe {

void WaylandPopups::observe(QObject* receiver, const QEvent* event, bool real) {
    if (!receiver->isWindowType())
        return;
    auto* window = static_cast<QWindow*>(receiver);
    const QEvent::Type type = event->type();
    if ((type == QEvent::MouseButtonPress || type == QEvent::KeyPress) && window->handle()) {
        stepActedLast_ = stepActedLast_ && !real;
        if (window->type() != Qt::Popup)
            lastPressed_ = window;
    }
    if (type != QEvent::Show || window->type() != Qt::Popup ||
        !QGuiApplication::platformName().startsWith("wayland"))
        return;
    removeIf(withoutGrab_,
             [&](const QPointer<QWindow>& each) { return !each || each == window || !each->isVisible(); });
    // The compositor ends an app whose submenu grabs while its menu does not.
    if (stepActedLast_ || !withoutGrab_.isEmpty())
        showWithoutGrab(window);
}

void WaylandPopups::showWithoutGrab(QWindow* popup) {
    // Qt reads the type and the parent once, straight after this event. They are put back afterwards, so that
    // the app sees no change.
    const Qt::WindowFlags flags = popup->flags();
    const QPointer<QWindow> parent = popup->transientParent();
    popup->setFlags((flags & ~Qt::WindowType_Mask) | Qt::ToolTip);
    // Qt would take the window that last had real input.
    if (!parent && lastPressed_ && lastPressed_->isTopLevel())
        popup->setTransientParent(lastPressed_);
    QTimer::singleShot(0, popup, [popup, flags, parent] {
        guarded("restoring a popup", [&] {
            popup->setFlags(flags);
            popup->setTransientParent(parent);
        });
    });
    withoutGrab_ << popup;
}

} // namespace reprise::probe
