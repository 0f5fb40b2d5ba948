#include "recorder/widgets/hit_test.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/shapes.h"
#include "recorder/widgets/toolkit.h"

#include <QAbstractItemView>
#include <QEvent>

namespace reprise::probe {
namespace {

bool isWholeWidget(const Element& element) {
    return element.identity().kind == Identity::Whole;
}

bool holds(const Element& element, const QWidget* widget) {
    return isWholeWidget(element) && (widgetOf(element) == widget || widgetOf(element)->isAncestorOf(widget));
}

ElementPtr descend(const QWidget* widget, ElementPtr from) {
    while (widgetOf(*from) != widget) {
        const Elements children = from->children(false);
        const auto next =
            std::ranges::find_if(children, [&](const ElementPtr& child) { return holds(*child, widget); });
        if (next == children.end())
            break;
        from = *next;
    }
    return from;
}

} // namespace

QPoint screenPosition(const QWidget* window, const QEvent* event) {
    return window->mapToGlobal(localPositionOf(*event).toPoint());
}

ElementPtr controlOf(QWidget* widget) {
    widgetToolkit().captions() = {};
    // A viewport is the face of its scroll area.
    QWidget* area = areaOfViewport(widget);
    return descend(area && !hostsQuick(widget) ? area : widget, elementFor(widget->window()));
}

ElementPtr elementUnder(QWidget* hit, QPoint global) {
    hit = innermostWidgetAt(hit, global);
    if (QWidget* view = hit->parentWidget(); view && view->inherits("QGraphicsView")) {
        const ElementPtr shape = shapeAt(view, global);
        return shape ? shape : controlOf(view);
    }
    ElementPtr control = controlOf(hit);
    if (auto* view = qobject_cast<QAbstractItemView*>(widgetOf(*control)); view && hit == view->viewport()) {
        const QModelIndex index = view->indexAt(hit->mapFromGlobal(global));
        return index.isValid() && control->tabular() ? control->tabular()->cellElement(index) : control;
    }
    for (const auto& part :
         hostsQuick(hit) || isWebView(widgetOf(*control)) ? Elements() : control->children(false))
        if (!isWholeWidget(*part) && static_cast<const WidgetBasedElement&>(*part).covers(global))
            return part;
    return control;
}

} // namespace reprise::probe
