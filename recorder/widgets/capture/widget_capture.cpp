#include "recorder/widgets/capture/widget_capture.h"

#include "recorder/capture/recorder.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/widgets/capture/hit_test.h"
#include "recorder/widgets/toolkit.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QMdiSubWindow>
#include <QMouseEvent>

namespace reprise::probe {
namespace {

/// Whether the position is in the title bar of a dock or an MDI window.
bool isInTitleBar(const QWidget* widget, QPoint global) {
    constexpr int height = 30;
    const bool hasBar =
        qobject_cast<const QDockWidget*>(widget) || qobject_cast<const QMdiSubWindow*>(widget);
    return hasBar && widget->isVisible() &&
           QRect(widget->mapToGlobal(QPoint()), QSize(widget->width(), height)).contains(global);
}

} // namespace

WidgetCapture::WidgetCapture(Recorder& recorder) : recorder_(recorder) {}

void WidgetCapture::observe(QObject* receiver, QEvent* event, bool real) {
    const QEvent::Type type = event->type();
    hover_.observe(receiver, event, real);
    if (real && type == QEvent::Shortcut) {
        inputHandled();
        shortcut(receiver, *static_cast<QShortcutEvent*>(event));
    } else if (real) {
        if (QWidget* window = widgetToolkit().windowTracker().widgetOfWindow(receiver))
            observeInput(window, event);
    } else if (receiver->isWidgetType()) {
        observeWidget(static_cast<QWidget*>(receiver), event);
    } else if (receiver->isWindowType() && event->spontaneous() &&
               (type == QEvent::Close || type == QEvent::Resize)) {
        observeWindowManager(static_cast<QWindow*>(receiver), event);
    }
}

void WidgetCapture::flush(bool withMenus) {
    inputHandled();
    if (withMenus)
        choosers_.reportOpenMenus();
}

void WidgetCapture::observeInput(QWidget* window, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool isPointer =
        type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease || type == QEvent::Wheel;
    const bool isMenuKey = type == QEvent::ContextMenu &&
                           static_cast<QContextMenuEvent*>(event)->reason() == QContextMenuEvent::Keyboard;
    const bool isKey = type == QEvent::KeyPress || type == QEvent::ShortcutOverride;
    if (!isPointer && !isMenuKey && !isKey)
        return;
    // A combo's list acts on Enter as soon as it gets the ShortcutOverride. The KeyPress then does nothing.
    const bool popupIsOpen = QApplication::activePopupWidget() != nullptr;
    const bool keyClosedPopup = input_.type == QEvent::ShortcutOverride && popupWasOpen_ && !popupIsOpen;
    // Several inputs may arrive before the event loop turns.
    inputHandled();
    popupWasOpen_ = popupIsOpen;
    input_ = {.type = type,
              .key = isKey ? static_cast<QKeyEvent*>(event)->key() : 0,
              .global = isPointer ? screenPosition(window, event) : QPoint()};
    awaitHandling();
    awaitsWidget_ = type == QEvent::MouseButtonPress || type == QEvent::Wheel;
    if (type == QEvent::MouseButtonRelease)
        release(*static_cast<QMouseEvent*>(event));
    else if (type == QEvent::KeyPress && !keyClosedPopup)
        keyPress(window, *static_cast<QKeyEvent*>(event));
    else if (isMenuKey)
        menuKey();
}

void WidgetCapture::observeWindowManager(QWindow* handle, const QEvent* event) {
    QWidget* window = widgetToolkit().windowTracker().widgetOfWindow(handle);
    if (!window || input_.type != QEvent::None || enclosing<QFileDialog>(window))
        return;
    const WindowSystem& system = context().windowSystem();
    // When the app resizes itself, its widget has the new size first.
    if (event->type() == QEvent::Resize && handle->size() != window->size() && !system.isDriving())
        resizes_.report(elementFor(window), handle->size());
    else if (event->type() == QEvent::Close && system.managerHasAsked())
        recorder_.report(capture::WindowClosed{recorder_.facts().factsOf(elementFor(window))});
}

void WidgetCapture::observeWidget(QWidget* widget, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        if (std::exchange(awaitsWidget_, false))
            press(widget, *static_cast<QMouseEvent*>(event));
        break;
    case QEvent::ContextMenu:
        // The second of two quick right clicks opens its menu before the widget hears of the click.
        if (std::exchange(awaitsWidget_, false)) {
            const QPoint global = static_cast<QContextMenuEvent*>(event)->globalPos();
            press(widget, QMouseEvent(QEvent::MouseButtonPress, widget->mapFromGlobal(global), global,
                                      Qt::RightButton, Qt::RightButton, {}));
        }
        break;
    case QEvent::Wheel:
        if (std::exchange(awaitsWidget_, false))
            wheel(widget, *static_cast<QWheelEvent*>(event));
        break;
    case QEvent::InputMethod:
        if (!static_cast<QInputMethodEvent*>(event)->commitString().isEmpty()) {
            inputMethod(widget);
            awaitHandling();
        }
        break;
    case QEvent::Show:
    case QEvent::Hide:
    case QEvent::Close:
        observeVisibility(widget, event);
        break;
    default:
        break;
    }
}

void WidgetCapture::observeVisibility(QWidget* widget, const QEvent* event) {
    if (widget->isWindow())
        resizes_.expectAutomaticResize();
    if (context().windowSystem().isDriving() && input_.type == QEvent::None)
        return;
    if (event->type() == QEvent::Close) {
        // Any other close is the effect of some other step.
        if (input_.type == QEvent::MouseButtonRelease && isInTitleBar(widget, input_.global))
            recorder_.report(capture::WindowClosed{recorder_.facts().factsOf(elementFor(widget))});
    } else if (widget->isWindow() && !event->spontaneous()) {
        if (event->type() == QEvent::Show)
            choosers_.shown(widget);
        else
            choosers_.hidden(widget);
    }
}

void WidgetCapture::awaitHandling() {
    QMetaObject::invokeMethod(
        this, [this] { inputHandled(); }, Qt::QueuedConnection);
}

void WidgetCapture::inputHandled() {
    input_ = {};
    guarded("capture", [this] {
        recorder_.inputHandled();
        choosers_.inputHandled();
    });
}

bool WidgetCapture::isHandledElsewhere(QWidget* widget) {
    if (!choosers_.contains(widget))
        return hostsQuick(widget);
    recorder_.report(capture::ChooserInput{});
    return true;
}

} // namespace reprise::probe
