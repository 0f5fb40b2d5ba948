#include "recorder/widgets/opaque_content.h"

#include <QWidget>
#include <QWindow>

#include <algorithm>

namespace reprise::probe {
namespace {

/// A container's window has its own elements only if it is one of Qt Quick's.
bool holdsOtherWindow(const QWidget* container) {
    const QWindow* own = container->window()->windowHandle();
    const QList<QWindow*> inner = own ? own->findChildren<QWindow*>() : QList<QWindow*>();
    return std::any_of(inner.begin(), inner.end(), [](const QWindow* window) {
        return window->isVisible() && !window->inherits("QQuickWindow") && !window->inherits("QWidgetWindow");
    });
}

} // namespace

OpaqueContent opaqueContentOf(const QWidget* widget) {
    // It is asked of every widget, so the classes are walked only once.
    for (const QMetaObject* type = widget->metaObject(); type != &QWidget::staticMetaObject;
         type = type->superClass()) {
        const QLatin1String name(type->className());
        if (name == "QWebView")
            return {"a view of Qt WebKit", true};
        if (name == "QWindowContainer" && holdsOtherWindow(widget))
            return {"an embedded window", true};
        if (name == "QOpenGLWidget" || name == "QGLWidget" || name == "QRhiWidget")
            return {"an OpenGL or 3D scene"};
        if (name == "QVideoWidget")
            return {"a video"};
        if (name == "QPdfView")
            return {"a PDF document"};
    }
    return {};
}

} // namespace reprise::probe
