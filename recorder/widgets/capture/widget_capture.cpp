#include "recorder/widgets/capture/widget_capture.h"

#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/platform/window_system.h"
#include "recorder/runtime/context.h"
#include "recorder/widgets/completions.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/toolkit.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QMdiSubWindow>
#include <QMouseEvent>

namespace reprise::probe {
namespace {

/// The widget whose window this is. One inside another window may have a native window of its own.
QWidget* widgetGetting(QObject* receiver) {
    if (QWidget* window = widgetToolkit().windowTracker().widgetOfWindow(receiver))
        return window;
    if (QWidget* balloon = widgetToolkit().tray().message() ? SystemTray::balloon() : nullptr;
        balloon && balloon->windowHandle() == receiver)
        return balloon;
    const auto* handle = receiver->inherits("QWidgetWindow") ? static_cast<QWindow*>(receiver) : nullptr;
    return handle && handle->handle() ? QWidget::find(handle->winId()) : nullptr;
}

} // namespace

void WidgetCapture::observe(QObject* receiver, QEvent* event, bool real) {
    const QEvent::Type type = event->type();
    hover_.observe(receiver, event, real);
    statusTips_.observe(receiver, event);
    tray_.observe(receiver, event);
    if (real && type == QEvent::Shortcut) {
        // The Escape that closes the list in a replay fires the shortcut too.
        const bool hasLeftList =
            overrideHasClosedPopup() && currentInput().key == Qt::Key_Escape && comboOfList(popupAtInput_);
        beginInput({.type = type});
        if (hasLeftList)
            recorder().report(capture::ChooserInput{});
        else
            shortcut(receiver, *static_cast<QShortcutEvent*>(event));
    } else if (real) {
        if (QWidget* window = widgetGetting(receiver))
            observeInput(window, event);
    } else if (receiver->isWidgetType()) {
        observeWidget(static_cast<QWidget*>(receiver), event);
    } else if (receiver->isWindowType() && event->spontaneous() &&
               (type == QEvent::Close || type == QEvent::Resize)) {
        observeWindowManager(static_cast<QWindow*>(receiver), event);
    }
}

void WidgetCapture::observeInput(QWidget* window, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool isPointer = isPointerInput(event);
    const bool isMenuKey = type == QEvent::ContextMenu &&
                           static_cast<QContextMenuEvent*>(event)->reason() == QContextMenuEvent::Keyboard;
    const bool isKey = type == QEvent::KeyPress || type == QEvent::ShortcutOverride;
    if (!isPointer && !isMenuKey && !isKey)
        return;
    const bool keyClosedPopup = overrideHasClosedPopup();
    popupAtInput_ = activePopup();
    beginInput({.type = type,
                .key = isKey ? static_cast<QKeyEvent*>(event)->key() : 0,
                .global = isPointer ? screenPosition(window, event) : QPoint()});
    awaitsWidget_ = type == QEvent::MouseButtonPress || type == QEvent::Wheel;
    windowAtInput_ = window;
    choosers_.inputBegan();
    if (type == QEvent::MouseButtonRelease)
        release(*static_cast<QMouseEvent*>(event));
    else if (type == QEvent::KeyPress && keyClosedPopup)
        recorder().report(capture::ChooserInput{});
    else if (type == QEvent::KeyPress)
        keyPress(window->window(), *static_cast<QKeyEvent*>(event));
    else if (isMenuKey)
        menuKey();
}

bool WidgetCapture::overrideHasClosedPopup() const {
    return currentInput().type == QEvent::ShortcutOverride && popupAtInput_ && !activePopup();
}

void WidgetCapture::observeWindowManager(QWindow* handle, const QEvent* event) {
    QWidget* window = widgetToolkit().windowTracker().widgetOfWindow(handle);
    // That cancels a file dialog, which may have had no other input.
    if (qobject_cast<QFileDialog*>(window) && event->type() == QEvent::Close &&
        context().windowSystem().managerHasAsked())
        choosers_.takesInputTo(window);
    if (!window || enclosing<QFileDialog>(window))
        return;
    const auto element = [window] { return elementFor(window); };
    if (event->type() == QEvent::Close && window->windowType() == Qt::Popup)
        return popupClosed(window);
    if (event->type() == QEvent::Close)
        return frames().closed(element);
    // When the app resizes itself, its widget has the new size first.
    const bool isByApp = handle->size() == window->size();
    frames().resized(element, handle->size(),
                     isByApp ? capture::ResizedBy::App : capture::ResizedBy::WindowSystem);
}

void WidgetCapture::observeWidget(QWidget* widget, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        if (std::exchange(awaitsWidget_, false))
            press(innermostWidgetAt(widget, currentInput().global), *static_cast<QMouseEvent*>(event));
        break;
    case QEvent::ContextMenu:
        // The second of two quick right clicks opens its menu before the widget hears of the click.
        if (std::exchange(awaitsWidget_, false)) {
            const QPoint global = static_cast<QContextMenuEvent*>(event)->globalPos();
            press(innermostWidgetAt(widget, global),
                  QMouseEvent(QEvent::MouseButtonPress, widget->mapFromGlobal(global), global,
                              Qt::RightButton, Qt::RightButton, {}));
        }
        break;
    case QEvent::Wheel:
        if (std::exchange(awaitsWidget_, false))
            wheel(innermostWidgetAt(widget, currentInput().global), *static_cast<QWheelEvent*>(event));
        break;
    case QEvent::InputMethod:
        // A graphics view passes the event on to the widget in its scene.
        if (commitsText(event) && innermostFocus(widget) == widget) {
            beginCommittedText();
            if (!isHandledElsewhere(widget))
                reportCommittedText(controlOf(widget),
                                    static_cast<QInputMethodEvent*>(event)->commitString());
        }
        break;
    case QEvent::ActionChanged:
    case QEvent::EnabledChange:
        if (widget->isVisible() && qobject_cast<QAbstractButton*>(widget))
            choosers_.widgetChanged(widget);
        break;
    case QEvent::Show:
    case QEvent::Hide:
        choosers_.widgetChanged(widget);
        [[fallthrough]];
    case QEvent::Close:
        observeVisibility(widget, event);
        break;
    default:
        break;
    }
}

void WidgetCapture::observeVisibility(QWidget* widget, const QEvent* event) {
    if (widget->isWindow())
        frames().windowsChanged();
    if (context().windowSystem().isDriving() && !currentInput().exists())
        return;
    if (event->type() == QEvent::Close) {
        if (currentInput().type == QEvent::MouseButtonRelease && qobject_cast<QMdiSubWindow*>(widget))
            frames().closedAtRelease(elementFor(widget));
    } else if (widget->isWindow() && !event->spontaneous()) {
        if (event->type() == QEvent::Show && widget->isModal())
            cutOffPress();
        if (event->type() == QEvent::Show)
            choosers_.shown(widget);
        else
            choosers_.hidden(widget);
    }
}

bool WidgetCapture::isHandledElsewhere(QWidget* widget) {
    // A click only hides a tooltip.
    if (widget->inherits("QTipLabel")) {
        recorder().report(capture::InputPassed{});
        return true;
    }
    if (!choosers_.takesInputTo(widget))
        return hostsQuick(widget) || isPageSurface(widget);
    recorder().report(capture::ChooserInput{});
    return true;
}

std::unique_ptr<Capture> WidgetToolkit::capture(Recorder& recorder) {
    return std::make_unique<WidgetCapture>(recorder);
}

} // namespace reprise::probe
