#include "recorder/widgets/window_tracker.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/platform/web_engine.h"
#include "recorder/runtime/context.h"
#include "recorder/ui/expected_windows.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/toolkit.h"

#include <QApplication>
#include <QLineEdit>
#include <QWindow>

namespace reprise::probe {
namespace {

QList<QWidget*> stillShown(const QList<QPointer<QWidget>>& windows) {
    QList<QWidget*> result;
    for (const auto& window : windows)
        if (window && window->isWindow() && window->isVisible() &&
            (!window->testAttribute(Qt::WA_DontShowOnScreen) ||
             (window->windowType() == Qt::Popup && viewShowing(window))))
            result << window;
    return result;
}

template <class Object>
void moveToEnd(QList<QPointer<Object>>& list, Object* object) {
    removeIf(list, [&](const QPointer<Object>& other) { return !other || other == object; });
    list.append(object);
}

bool holdsControl(const QWidget* window) {
    const auto isControl = [](const QWidget* widget) {
        return widget->isVisible() &&
               (widget->inherits("QAbstractItemView") || widget->inherits("QAbstractButton"));
    };
    return isControl(window) || std::ranges::any_of(window->findChildren<QWidget*>(), isControl);
}

} // namespace

bool isPopupWindow(const QWidget* window) {
    return window->windowType() == Qt::Popup || window->windowType() == Qt::ToolTip;
}

void WindowTracker::observe(QObject* receiver, const QEvent* event) {
    auto* widget = receiver->isWidgetType() ? static_cast<QWidget*>(receiver) : nullptr;
    switch (event->type()) {
    case QEvent::Show:
        if (widget && widget->isWindow() && widgetToolkit().tray().hasWindow(widget))
            break;
        if (widget && widget->isWindow() && isPageSurface(widget)) {
            moveToEnd(pageLists_, widget);
        } else if (widget && widget->windowType() == Qt::ToolTip) {
            moveToEnd(tipWindows_, widget);
        } else if (widget && widget->isWindow() && !event->spontaneous()) {
            moveToEnd(shown_, widget);
            context().expectedWindows().forget(widget);
            if (widget->testAttribute(Qt::WA_ShowWithoutActivating) || widget->windowType() == Qt::Tool) {
                byUse_.removeAll(widget);
                byUse_.prepend(widget);
            } else {
                markUsed(widget);
            }
        }
        [[fallthrough]];
    case QEvent::FocusIn:
    case QEvent::Paint:
        if (const auto* field = qobject_cast<QLineEdit*>(widget))
            isPassword(field);
        break;
    case QEvent::MouseButtonPress:
        if (widget)
            markUsed(widget->window());
        break;
    case QEvent::KeyPress:
        if (widget && isCustomPasswordField(widget))
            context().toolkits().hiddenText().noteKey(widget, *static_cast<const QKeyEvent*>(event));
        break;
    case QEvent::MetaCall:
        animating = animating || receiver->inherits("QAnimationTimer");
        break;
    default:
        break;
    }
}

bool WindowTracker::showsListOfPage() const {
    return !stillShown(pageLists_).isEmpty();
}

void WindowTracker::activate(QWidget* window) {
    markUsed(window);
    // It is activated in this process only, because asking the window system would take the person's focus.
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED
    if (QApplication::activeWindow() != window &&
        !window->windowFlags().testFlag(Qt::WindowDoesNotAcceptFocus))
        QApplication::setActiveWindow(window);
    QT_WARNING_POP
    // The shortcuts inside a QQuickWidget go by the focus window instead.
    if (context().toolkits().mixed() && window == QApplication::activeWindow())
        input::giveFocus(window->windowHandle());
}

QWidget* WindowTracker::widgetOfWindow(const QObject* window) const {
    for (QWidget* widget : shown() + passivePopups())
        if (widget->windowHandle() == window)
            return widget;
    return nullptr;
}

QList<QWidget*> WindowTracker::shown() const {
    return stillShown(shown_);
}

QList<QWidget*> WindowTracker::byUse() const {
    return stillShown(byUse_);
}

QList<QWidget*> WindowTracker::passivePopups() const {
    QList<QWidget*> popups = stillShown(tipWindows_);
    removeIf(popups, std::not_fn(holdsControl));
    return popups;
}

void WindowTracker::markUsed(QWidget* window) {
    if (window->windowType() == Qt::ToolTip || widgetToolkit().tray().hasWindow(window))
        return;
    moveToEnd(byUse_, window);
    context().toolkits().markUsed(widgetToolkit());
}

bool WindowTracker::isPassword(const QLineEdit* field) {
    return passwords_.note(field, field->echoMode() != QLineEdit::Normal);
}

} // namespace reprise::probe
