#include "recorder/quick/sight.h"

#include "recorder/quick/item_element.h"
#include "recorder/ui/phrases.h"

#include <QColor>
#include <QQuickWindow>
#include <QTextDocument>

namespace reprise::probe::quick {
namespace {

QRectF sceneRectOf(const QQuickItem* item) {
    return item->mapRectToScene(item->boundingRect());
}

/// An item with no size of its own may still show its children.
QRectF paintedRectOf(const QQuickItem* item) {
    QRectF rect = sceneRectOf(item);
    if (rect.isEmpty() && !item->clip())
        for (const QQuickItem* child : item->childItems())
            if (const QRectF inner = child->isVisible() ? paintedRectOf(child) : QRectF(); !inner.isEmpty())
                rect = rect.isEmpty() ? inner : rect | inner;
    return rect;
}

bool canScroll(const QQuickItem* item) {
    return isA(item, "QQuickFlickable") && (valueOf(item, "contentHeight").toReal() > item->height() ||
                                            valueOf(item, "contentWidth").toReal() > item->width());
}

/// What is left to be seen of an item, as opaque things in front of it are taken away.
struct Uncovered {
    QRegion region;
    QQuickItem* cover = nullptr;

    void takeAway(QQuickItem* other) {
        const QRectF rect = sceneRectOf(other);
        // Children seldom reach far beyond a parent that has a size, and skipping those keeps a large scene
        // cheap.
        if (!other->isVisible() || isA(other, "QQuickOverlay") ||
            (!rect.isEmpty() && !region.intersects(rect.toAlignedRect())))
            return;
        if (isOpaque(other) && std::fmod(other->rotation(), 90) == 0) {
            region -= unclipped(other, rect).toAlignedRect();
            cover = other;
        }
        for (QQuickItem* child : liveChildren(other))
            takeAway(child);
    }
};

} // namespace

QString whyItemIsUnseen(QQuickItem* item) {
    const QRectF painted = paintedRectOf(item);
    if (painted.isEmpty())
        return hasNoSizePhrase;
    const bool hasClearText = isA(item, "QQuickText") &&
                              valueOf(item, "color").value<QColor>().alpha() == 0 &&
                              !Qt::mightBeRichText(textOf(item, "text"));
    if (hasClearText || isTransparent(item->window()->opacity()))
        return isTransparentPhrase;
    Uncovered left{painted.toAlignedRect()};
    for (QQuickItem* each = item; each->parentItem() && !isPopupLayer(each); each = each->parentItem()) {
        QQuickItem* parent = each->parentItem();
        // It can be scrolled to wherever the Flickable can be seen.
        if (canScroll(parent))
            left.region = sceneRectOf(parent).toAlignedRect();
        else if (parent->clip() || !parent->parentItem())
            left.region &= (parent->parentItem() ? sceneRectOf(parent) : QRectF({}, item->window()->size()))
                               .toAlignedRect();
        if (left.region.isEmpty())
            return isInTransition(item) ? "" : isCutOffPhrase;
        bool isLater = false;
        for (QQuickItem* sibling : parent->childItems()) {
            if (sibling->z() > each->z() || (isLater && sibling->z() == each->z()))
                left.takeAway(sibling);
            isLater = isLater || sibling == each;
        }
        if (each->z() < 0 && isOpaque(parent)) {
            left.region -= sceneRectOf(parent).toAlignedRect();
            left.cover = parent;
        }
        if (left.region.isEmpty())
            return isCoveredPhrase(describeCover(left.cover));
    }
    return {};
}

} // namespace reprise::probe::quick
