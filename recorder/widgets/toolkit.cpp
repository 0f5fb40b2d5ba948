#include "recorder/widgets/toolkit.h"

#include "recorder/platform/input.h"
#include "recorder/runtime/context.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/hit_test.h"

#include <QApplication>
#include <QStatusTipEvent>

namespace reprise::probe {
namespace {

/// Qt has a real pointer leave a window that a dialog blocks, and knows nothing of the probe's.
void withdrawStatusTip(QWidget* window) {
    const auto showsTip = [](const QWidget* widget) {
        return widget->underMouse() && !widget->statusTip().isEmpty();
    };
    if (std::ranges::any_of(window->findChildren<QWidget*>(), showsTip))
        QCoreApplication::postEvent(window, new QStatusTipEvent({}));
}

} // namespace

void WidgetToolkit::observe(QObject* receiver, QEvent* event) {
    tray_.redirectNewLibraries();
    windowTracker_.observe(receiver, event);
    revisions_.observe(receiver, event);
    if (event->type() == QEvent::WindowBlocked && receiver == context().input().entered)
        if (QWidget* window = windowTracker_.widgetOfWindow(receiver))
            withdrawStatusTip(window);
}

QWidget* WidgetToolkit::placeholder() {
    if (!placeholder_)
        placeholder_ = new QWidget;
    return placeholder_;
}

void WidgetToolkit::prepareApp() {
    QApplication::setEffectEnabled(Qt::UI_General, false);
}

ElementPtr WidgetToolkit::elementAt(QObject* surface, QPoint global) {
    QWidget* window = windowTracker_.widgetOfWindow(surface);
    if (!window) {
        const Elements inTray = trayItems();
        const auto item = std::ranges::find_if(
            inTray, [&](const ElementPtr& each) { return each->bounds().contains(global); });
        return item == inTray.end() || !surface->inherits("QWidgetWindow") ? nullptr : *item;
    }
    // While a popup is open it gets all input, wherever that lands.
    for (const auto& other : windows())
        if (!window->geometry().contains(global) && !viewShowing(widgetOf(*other)) &&
            widgetOf(*other)->geometry().contains(global))
            window = widgetOf(*other);
    if (!window->geometry().contains(global))
        return nullptr;
    QWidget* child = window->childAt(window->mapFromGlobal(global));
    QWidget* hit = child ? child : window;
    if (QObject* view = webViewOfSurface(hit))
        return screen::elementAt(view, global);
    const ElementPtr guest = hostsQuick(hit) ? screen::elementAt(hit, global) : nullptr;
    return guest ? guest : elementUnder(hit, global);
}

ElementPtr WidgetToolkit::hostElement(QObject* host) {
    return host->isWidgetType() ? elementFor(static_cast<QWidget*>(host)) : nullptr;
}

void WidgetToolkit::closeAllWindows() {
    // A person closes one window after another, so an app may count on each being deleted before the last
    // one closes.
    const QList<QWidget*> shown = windowTracker_.shown();
    const QList<QPointer<QWidget>> newestFirst(shown.rbegin(), shown.rend());
    for (const QPointer<QWidget>& window : newestFirst) {
        if (!window || window->parentWidget() || !window->isVisible() ||
            !window->testAttribute(Qt::WA_DeleteOnClose) || windowTracker_.shown().size() == 1 ||
            QApplication::activeModalWidget())
            continue;
        if (!window->close())
            return;
        if (window)
            QCoreApplication::sendPostedEvents(window, QEvent::DeferredDelete);
    }
    QApplication::closeAllWindows();
}

} // namespace reprise::probe

extern "C" reprise::probe::Toolkit* reprise_make_widgets_toolkit() {
    return new reprise::probe::WidgetToolkit;
}
