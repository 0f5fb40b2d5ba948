#include "recorder/platform/qt_versions.h"
#include "recorder/quick/meta.h"
#include "recorder/quick/placement.h"
#include "recorder/quick/toolkit.h"

namespace reprise::probe::quick {
namespace {

/// In its parent's coordinates, all that the item and those in it can contain.
QRectF extentOf(const QQuickItem* item) {
    constexpr qreal far = 1e9;
    const bool reachesAnywhere = item->containmentMask() || isA(item, "QQuickShape");
    QRectF extent = reachesAnywhere ? QRectF(-far, -far, 2 * far, 2 * far)
                                    : QRectF(-1, -1, item->width() + 2, item->height() + 2).normalized();
    for (const QQuickItem* child : item->clip() ? Items() : item->childItems())
        extent |= extentOf(child);
    return item->mapRectToItem(item->parentItem(), extent);
}

/// Among many children, it leaves out those that are known to be elsewhere, with all that is in them.
Items childrenNear(QQuickItem* item, QPointF point) {
    constexpr int few = 100;
    Items children = liveChildren(item);
    if (children.size() <= few)
        return children;
    Revisions& revisions = quickToolkit().revisions();
    revisions.catchUp();
    // One press asks about the same point several times.
    if (const Revisions::Facts* own = revisions.factsOf(item);
        own && own->near && own->near->point == point) {
        removeIf(children, [&](QQuickItem* child) { return !own->near->children.contains(child); });
        return children;
    }
    removeIf(children, [&](QQuickItem* child) {
        Revisions::Facts* facts = revisions.factsOf(child);
        if (facts && !facts->extent)
            facts->extent = extentOf(child);
        return facts && !facts->extent->contains(point);
    });
    if (Revisions::Facts* own = revisions.factsOf(item); own && children.size() <= few)
        own->near = {point, children};
    return children;
}

} // namespace

QQuickItem* frontmost(QQuickItem* root, QPointF scenePoint, const std::function<bool(QQuickItem*)>& stops) {
    const QPointF point = root->mapFromScene(scenePoint);
    const bool inside = root->contains(point);
    if (!root->isVisible() || (root->clip() && !inside))
        return nullptr;
    const Items children = inPaintOrder(childrenNear(root, point));
    for (auto child = children.rbegin(); child != children.rend(); ++child)
        if (QQuickItem* hit = frontmost(*child, scenePoint, stops))
            return hit;
    return inside && stops(root) ? root : nullptr;
}

} // namespace reprise::probe::quick
