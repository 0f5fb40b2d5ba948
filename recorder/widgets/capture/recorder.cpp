#include "recorder/widgets/capture/recorder.h"

#include "recorder/tree/window_system.h"
#include "recorder/widgets/capture/subject.h"
#include "recorder/widgets/desktop.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QMdiSubWindow>
#include <QMouseEvent>

namespace reprise::probe {

void Recorder::observe(QObject* receiver, QEvent* event, bool real) {
    auto* widget = receiver->isWidgetType() ? static_cast<QWidget*>(receiver) : nullptr;
    const QEvent::Type type = event->type();
    pointer_.watchHover(receiver, event, real);
    if (real && type == QEvent::Shortcut) {
        afterInput();
        keys_.shortcut(receiver, *static_cast<QShortcutEvent*>(event));
    } else if (real) {
        if (QWidget* window = Desktop::instance()->widgetOfWindow(receiver))
            observeInput(window, event);
    } else if (receiver->isWindowType() && (type == QEvent::Close || type == QEvent::Resize) &&
               event->spontaneous()) {
        QWidget* window = Desktop::instance()->widgetOfWindow(receiver);
        const WindowSystem& system = *WindowSystem::instance();
        if (!window || handling_.type != QEvent::None || enclosing<QFileDialog>(window))
            return;
        // When the app resizes itself, its widget has the new size first.
        const QSize size = static_cast<QWindow*>(receiver)->size();
        if (type == QEvent::Resize && size != window->size() && placing_.hasExpired() && !system.isDriving())
            gestures_.resized(elementFor(window), size);
        else if (type == QEvent::Close && system.managerHasAsked())
            notebook_.write(stepOn("close", elementFor(window)));
    } else if (!widget) {
        return;
    } else if ((type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick) &&
               std::exchange(awaitsWidget_, false)) {
        pointer_.press(widget, *static_cast<QMouseEvent*>(event));
    } else if (type == QEvent::ContextMenu && std::exchange(awaitsWidget_, false)) {
        // The second of two quick right clicks opens its menu before the widget hears of the click.
        const QPoint global = static_cast<QContextMenuEvent*>(event)->globalPos();
        pointer_.press(widget, QMouseEvent(QEvent::MouseButtonPress, widget->mapFromGlobal(global), global,
                                           Qt::RightButton, Qt::RightButton, {}));
    } else if (type == QEvent::Wheel && std::exchange(awaitsWidget_, false)) {
        pointer_.wheel(widget, *static_cast<QWheelEvent*>(event));
    } else if (type == QEvent::InputMethod &&
               !static_cast<QInputMethodEvent*>(event)->commitString().isEmpty()) {
        keys_.inputMethod(widget);
        QMetaObject::invokeMethod(
            this, [this] { afterInput(); }, Qt::QueuedConnection);
    } else if (type == QEvent::Show || type == QEvent::Hide || type == QEvent::Close) {
        observeWindow(widget, event);
    }
}

void Recorder::observeInput(QWidget* window, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool isPointer =
        type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease || type == QEvent::Wheel;
    const bool isMenuKey = type == QEvent::ContextMenu &&
                           static_cast<QContextMenuEvent*>(event)->reason() == QContextMenuEvent::Keyboard;
    // A combo's list takes Enter already when it is asked whether that is a shortcut.
    const bool isKey = type == QEvent::KeyPress || type == QEvent::ShortcutOverride;
    if (!isPointer && !isMenuKey && !isKey)
        return;
    // Several inputs may arrive before the loop turns.
    const bool spent = type == QEvent::KeyPress && handling_.type == QEvent::ShortcutOverride && hadPopup_ &&
                       !QApplication::activePopupWidget();
    afterInput();
    hadPopup_ = QApplication::activePopupWidget() != nullptr;
    handling_ = {type, isKey ? static_cast<QKeyEvent*>(event)->key() : 0,
                 isPointer ? screenPosition(window, event) : QPoint()};
    QMetaObject::invokeMethod(
        this, [this] { afterInput(); }, Qt::QueuedConnection);
    awaitsWidget_ = type == QEvent::MouseButtonPress || type == QEvent::Wheel;
    if (type == QEvent::MouseButtonRelease)
        pointer_.release(*static_cast<QMouseEvent*>(event));
    else if (type == QEvent::KeyPress && !spent)
        keys_.press(window, *static_cast<QKeyEvent*>(event));
    else if (isMenuKey)
        keys_.contextMenuKey();
}

void Recorder::observeWindow(QWidget* window, QEvent* event) {
    if (window->isWindow())
        placing_.setRemainingTime(1000);
    if (WindowSystem::instance()->isDriving() && handling_.type == QEvent::None)
        return;
    if (event->type() == QEvent::Close) {
        // By its own button, and not as the effect of some other step.
        const bool framed = qobject_cast<QDockWidget*>(window) || qobject_cast<QMdiSubWindow*>(window);
        const QRect bar(window->mapToGlobal(QPoint()), QSize(window->width(), 30));
        if (framed && handling_.type == QEvent::MouseButtonRelease && bar.contains(handling_.global) &&
            window->isVisible())
            notebook_.write(stepOn("close", elementFor(window)));
    } else if (window->isWindow() && !event->spontaneous()) {
        if (event->type() == QEvent::Show)
            popups_.shown(window);
        else
            popups_.hidden(window);
    }
}

void Recorder::afterInput() {
    handling_ = {};
    try {
        notebook_.sample();
        keys_.afterInput();
        pointer_.afterInput();
        popups_.afterInput();
    } catch (const Failure&) {
        // The app has taken away what the input was about.
    }
}

void Recorder::flush(bool withMenus) {
    afterInput();
    if (withMenus)
        popups_.spellOutMenus();
}

} // namespace reprise::probe
