#include "recorder/platform/web_engine.h"

#include <QObject>
#include <QVariant>

#include <cstring>

namespace reprise::probe {

bool isWebView(const QObject* object) {
    return object && object->inherits(object->isWidgetType() ? "QWebEngineView" : "QQuickWebEngineView");
}

bool isPageSurface(const QObject* object) {
    if (!object)
        return false;
    if (object->isWidgetType())
        return isWebView(object->parent()) && object->inherits("QQuickWidget");
    return std::strstr(object->metaObject()->className(), "RenderWidgetHostViewQtDelegate") &&
           object->inherits("QQuickItem");
}

QObject* webViewOfSurface(const QObject* surface) {
    if (!isPageSurface(surface))
        return nullptr;
    QObject* around =
        surface->isWidgetType() ? surface->parent() : surface->property("parent").value<QObject*>();
    return isWebView(around) ? around : nullptr;
}

} // namespace reprise::probe
