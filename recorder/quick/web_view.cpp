#include "recorder/quick/web_view.h"

#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"
#include "recorder/runtime/barrier.h"
#include "recorder/ui/web_views.h"

#include <QGuiApplication>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

void findWebViewsUnder(QQuickItem* item) {
    if (isWebView(item))
        pageIn(item);
    else
        for (QQuickItem* child : item->childItems())
            findWebViewsUnder(child);
}

} // namespace

bool onlyHoldsPage(const QQuickWindow* window) {
    const QList<QQuickItem*> items = window->contentItem()->childItems();
    return std::any_of(items.begin(), items.end(), isPageSurface);
}

void findWebViewsIn(const QQuickWindow* window) {
    findWebViewsUnder(window->contentItem());
}

ElementPtr intoPage(const ElementPtr& element, QPoint global) {
    return element && isWebView(quickItemOf(*element)) ? screen::elementAt(quickItemOf(*element), global)
                                                       : element;
}

ElementPtr QuickToolkit::hostElement(QObject* host) {
    auto* view = isWebView(host) ? qobject_cast<QQuickItem*>(host) : nullptr;
    return view && view->window() ? elementFor(view) : nullptr;
}

bool QuickToolkit::runScript(QObject* view, const QString& script, const ScriptDone& done) {
    QQmlEngine* engine = view->isWidgetType() ? nullptr : qmlEngine(view);
    if (!engine)
        return false;
    // The view takes only a function of QML's engine for the result. That one hands it on as an object's
    // name.
    auto* carrier = new QObject;
    connectGuarded(carrier, &QObject::objectNameChanged, carrier,
                   [carrier, done] { done(carrier->objectName().mid(1)); });
    const QJSValue callback =
        engine->evaluate("(carrier => result => { carrier.objectName = '=' + (result || '') })")
            .call({engine->newQObject(carrier)});
    return QMetaObject::invokeMethod(view, "runJavaScript", Q_ARG(QString, script), Q_ARG(uint, scriptWorld),
                                     Q_ARG(QJSValue, callback));
}

bool QuickToolkit::showsListOfPage() {
    const QWindowList windows = QGuiApplication::allWindows();
    return std::any_of(windows.begin(), windows.end(), [](const QWindow* window) {
        const auto* quick = qobject_cast<const QQuickWindow*>(window);
        return quick && quick->handle() && quick->isVisible() && onlyHoldsPage(quick);
    });
}

} // namespace reprise::probe::quick
