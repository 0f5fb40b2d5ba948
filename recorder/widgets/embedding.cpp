#include "recorder/widgets/embedding.h"

#include "recorder/widgets/placement.h"
#include "recorder/widgets/shapes.h"
#include "recorder/widgets/toolkit.h"

#include <QApplication>
#include <QGraphicsProxyWidget>
#include <QGraphicsView>

namespace reprise::probe {
namespace {

QGraphicsProxyWidget* proxyAround(const QWidget* widget) {
    return widget->window()->graphicsProxyWidget();
}

QTransform shiftBy(QPoint offset) {
    return QTransform::fromTranslate(offset.x(), offset.y());
}

QTransform toViewport(const QWidget* widget, const QGraphicsView* view) {
    return shiftBy(widget->mapTo(widget->window(), QPoint())) *
           proxyAround(widget)->deviceTransform(view->viewportTransform());
}

QTransform toScreen(const QWidget* widget) {
    const QGraphicsView* view = viewShowing(widget);
    return view ? toViewport(widget, view) * toScreen(view->viewport())
                : shiftBy(widget->mapToGlobal(QPoint()));
}

/// Null unless the item is a proxy whose widget is an element of this view.
QWidget* widgetShownBy(const QGraphicsItem* item, const QGraphicsView* view) {
    const auto* proxy = item ? qobject_cast<const QGraphicsProxyWidget*>(item->toGraphicsObject()) : nullptr;
    return proxy && proxy->widget() && viewShowing(proxy->widget()) == view ? proxy->widget() : nullptr;
}

} // namespace

QGraphicsView* viewShowing(const QWidget* widget) {
    const QGraphicsProxyWidget* proxy = proxyAround(widget);
    QGraphicsView* view = proxy && proxy->scene() ? proxy->scene()->views().value(0) : nullptr;
    // A view may show the very scene that it is in.
    return view && view->window() != widget->window() ? view : nullptr;
}

bool countsAsWindow(const QWidget* widget) {
    return widget->isWindow() && (widget->windowType() == Qt::Popup || !viewShowing(widget));
}

QWidget* countedWindowOf(const QWidget* widget) {
    return countsAsWindow(widget->window()) ? widget->window() : countedWindowOf(viewShowing(widget));
}

QWidget* screenWindowOf(const QWidget* widget) {
    const QGraphicsView* view = viewShowing(widget);
    return view ? screenWindowOf(view) : widget->window();
}

QWidget* activePopup() {
    const QList<QWidget*> shown = widgetToolkit().windowTracker().shown();
    for (auto window = shown.rbegin(); window != shown.rend(); ++window) {
        if (*window == QApplication::activePopupWidget())
            break;
        if (viewShowing(*window))
            return *window;
    }
    return QApplication::activePopupWidget();
}

QPoint pointOnScreen(const QWidget* widget, QPoint point) {
    return viewShowing(widget) ? toScreen(widget).map(point) : widget->mapToGlobal(point);
}

QPoint pointInWidget(const QWidget* widget, QPoint global) {
    return viewShowing(widget) ? toScreen(widget).inverted().map(global) : widget->mapFromGlobal(global);
}

QRect rectOnScreen(const QWidget* widget, const QRect& rect) {
    return viewShowing(widget) ? toScreen(widget).mapRect(QRectF(rect)).toAlignedRect()
                               : QRect(widget->mapToGlobal(rect.topLeft()), rect.size());
}

QRect placeInWindow(const QWidget* widget, const QWidget* window) {
    if (!viewShowing(widget))
        return widget->window() == window ? QRect(widget->mapTo(window, QPoint()), widget->size()) : QRect();
    QRect place;
    for (const QGraphicsView* view : proxyAround(widget)->scene()->views()) {
        const QRect inView = toViewport(widget, view).mapRect(QRectF(widget->rect())).toAlignedRect();
        if (view->isVisible() && screenWindowOf(view) == window)
            place |= rectOnScreen(view->viewport(), inView & view->viewport()->rect());
    }
    return place.translated(-window->mapToGlobal(QPoint()));
}

QWidget* innermostWidgetAt(QWidget* hit, QPoint global) {
    auto* view = qobject_cast<QGraphicsView*>(areaOfViewport(hit));
    QWidget* embedded = view ? widgetShownBy(topItemAt(view, global), view) : nullptr;
    // The frame that a proxy draws around a window is a part of the shape.
    if (!embedded || !embedded->rect().contains(pointInWidget(embedded, global)))
        return hit;
    QWidget* child = embedded->childAt(pointInWidget(embedded, global));
    return innermostWidgetAt(child ? child : embedded, global);
}

QWidget* innermostFocus(QWidget* focus) {
    const auto* view = qobject_cast<QGraphicsView*>(focus);
    const QGraphicsItem* item = view && view->scene() ? view->scene()->focusItem() : nullptr;
    // Keys reach it through any view of the scene, and it may be a password field.
    const auto* proxy = item ? qobject_cast<const QGraphicsProxyWidget*>(item->toGraphicsObject()) : nullptr;
    QWidget* embedded = proxy ? proxy->widget() : nullptr;
    if (!embedded || embedded->window() == focus->window())
        return focus;
    return innermostFocus(embedded->focusWidget() ? embedded->focusWidget() : embedded);
}

bool sceneHasFocusOn(const QWidget* widget) {
    const QGraphicsView* view = viewShowing(widget);
    return !view || (view->scene()->focusItem() == proxyAround(widget) &&
                     view->window()->focusWidget() == view && sceneHasFocusOn(view));
}

void focusViewsAround(const QWidget* widget) {
    if (const QPointer<QGraphicsView> view = viewShowing(widget)) {
        focusViewsAround(view);
        if (view)
            view->setFocus(Qt::OtherFocusReason);
    }
}

std::function<void()> remedyToScrollScene(const QWidget* widget, QPoint point) {
    QGraphicsView* view = viewShowing(widget);
    if (!view)
        return {};
    const QPoint inView = toViewport(widget, view).map(point);
    if (unclippedRect(view->viewport()).contains(inView))
        return remedyToScrollScene(view->viewport(), inView);
    if (view->viewport()->rect().contains(inView))
        return remedyToReveal(view->viewport(), QRect(inView, QSize(1, 1)));
    return [view = QPointer<QGraphicsView>(view), place = view->mapToScene(inView)] {
        if (view)
            view->ensureVisible(QRectF(place, QSizeF(1, 1)));
    };
}

} // namespace reprise::probe
