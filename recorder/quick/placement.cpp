#include "recorder/quick/placement.h"

#include "recorder/platform/qt_versions.h"
#include "recorder/quick/meta.h"
#include "recorder/ui/element.h"
#include "recorder/ui/phrases.h"

#include <QColor>
#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

qreal opacityOf(const QQuickItem* item) {
    return item ? item->opacity() * opacityOf(item->parentItem()) : 1;
}

/// The Container or Menu that uses this view to lay out its entries.
QObject* containerOf(const QQuickItem* view) {
    QQuickItem* parent = view->parentItem();
    return isA(parent, "QQuickContainer")       ? parent
           : isA(popupOf(parent), "QQuickMenu") ? popupOf(parent)
                                                : nullptr;
}

bool isOtherPage(const QQuickItem* item) {
    const QQuickItem* view = item->parentItem() ? item->parentItem()->parentItem() : nullptr;
    return view && isA(view->parentItem(), "QQuickSwipeView") &&
           itemOf(view->parentItem(), "currentItem") != item;
}

void scrollAlong(QQuickItem* flickable, const QRectF& rect, bool sideways) {
    const qreal size = sideways ? flickable->width() : flickable->height();
    const qreal middle = sideways ? rect.center().x() : rect.center().y();
    const qreal origin = valueOf(flickable, sideways ? "originX" : "originY").toReal();
    const qreal spare = valueOf(flickable, sideways ? "contentWidth" : "contentHeight").toReal() - size;
    const char* offset = sideways ? "contentX" : "contentY";
    if (spare > 0 &&
        (middle < 0 || middle > size ||
         (sideways ? rect.left() < 0 || rect.right() > size : rect.top() < 0 || rect.bottom() > size)))
        flickable->setProperty(offset, std::clamp(valueOf(flickable, offset).toReal() + middle - size / 2,
                                                  origin, origin + spare));
}

} // namespace

Items inPaintOrder(Items siblings) {
    stableSortBy(siblings, &QQuickItem::z);
    return siblings;
}

bool isDecoration(const QQuickItem* item) {
    return isA(item, "QQuickScrollBar") || isA(item, "QQuickScrollIndicator") ||
           isA(item, "QQuickMenuSeparator") || isA(item, "QQuickToolSeparator") ||
           isA(item, "QQuickHeaderViewBase") || isA(item, "QQuickRepeater");
}

QQuickItem* decorationAround(QQuickItem* item) {
    while (item && !isDecoration(item))
        item = item->parentItem();
    return item;
}

QObject* popupOf(const QQuickItem* item) {
    return isA(item, "QQuickPopupItem") && isA(item->parent(), "QQuickPopup") ? item->parent() : nullptr;
}

bool isPopupLayer(const QQuickItem* item) {
    const QObject* popup = popupOf(item);
    return popup && (!isA(popup, "QQuickDrawer") || flagOf(popup, "modal"));
}

QQuickItem* topItemOf(QQuickItem* item) {
    while (item->parentItem() && !isPopupLayer(item))
        item = item->parentItem();
    return item;
}

Items popupLayersOf(const QQuickWindow* window) {
    Items layers;
    // A popup that has a window of its own lies right in that window's root.
    for (QQuickItem* child : window->contentItem()->childItems())
        for (QQuickItem* item :
             isA(child, "QQuickOverlay") ? inPaintOrder(child->childItems()) : Items{child})
            if (isPopupLayer(item) && item->isVisible())
                layers.prepend(item);
    return layers;
}

Items entriesOf(QObject* container) {
    Items entries;
    for (int index = 0; index < valueOf(container, "count").toInt(); ++index)
        if (QQuickItem* entry = itemFrom(container, "itemAt", {index}))
            entries << entry;
    return entries;
}

int rowShownBy(QQuickItem* view, QQuickItem* delegate) {
    const int row =
        call(view, "indexAt", {delegate->x() + delegate->width() / 2, delegate->y() + delegate->height() / 2})
            .toInt();
    return row >= 0 && itemFrom(view, "itemAtIndex", {row}) == delegate ? row : -1;
}

Items liveChildren(const QQuickItem* item) {
    Items children = item->childItems();
    if (QQuickItem* view = item->parentItem();
        !children.isEmpty() && isA(view, "QQuickItemView") && itemOf(view, "contentItem") == item)
        removeIf(children, [&](QQuickItem* child) {
            return child != itemOf(view, "headerItem") && child != itemOf(view, "footerItem") &&
                   rowShownBy(view, child) < 0;
        });
    return children;
}

QRectF unclipped(const QQuickItem* item, QRectF rect) {
    for (const QQuickItem* each = item->parentItem(); each; each = each->parentItem())
        if (each->clip() || isA(each, "QQuickFlickable"))
            rect &= each->mapRectToScene(each->boundingRect());
    return item->window() ? rect & QRectF({}, item->window()->size()) : QRectF();
}

QString whyItemIsHidden(const QQuickItem* item) {
    if (!item->window() || !item->isVisible())
        return popupOf(topItemOf(const_cast<QQuickItem*>(item))) && !item->window() ? ": it is not open"
                                                                                    : hiddenByAppPhrase;
    if (isTransparent(opacityOf(item)) && !isInTransition(item))
        return ": it is transparent";
    // What a Flickable cuts off can be scrolled to, if that Flickable can itself be seen.
    QRectF rect = item->mapRectToScene(item->boundingRect());
    bool cutOff = false;
    for (const QQuickItem* each = item; each; each = each->parentItem()) {
        if (isOtherPage(each))
            return " on another page";
        const QRectF own = each->mapRectToScene(each->boundingRect());
        if (isA(each, "QQuickFlickable")) {
            cutOff = cutOff || (own.isEmpty() && each->clip());
            rect = own;
        } else if (!rect.isEmpty() && (each->clip() || !each->parentItem())) {
            rect &= each->parentItem() ? own : QRectF({}, item->window()->size());
            cutOff = cutOff || rect.isEmpty();
        }
    }
    return cutOff && !isInTransition(item) ? ": it lies outside its container" : "";
}

bool isMoving(const QObject* object) {
    if (const QObject* popup = popupOf(qobject_cast<const QQuickItem*>(object)))
        return flagOf(popup, "visible") && !flagOf(popup, "opened");
    if (isA(object, "QQuickSwipeView")) {
        const QQuickItem* page = itemOf(object, "currentItem");
        const QPointF offset = page ? page->mapToItem(itemOf(object, "contentItem"), QPointF()) : QPointF();
        return isA(itemOf(object, "contentItem"), "QQuickListView") && offset.manhattanLength() > 1;
    }
    return (isA(object, "QQuickStackView") && flagOf(object, "busy")) ||
           (isA(object, "QQuickFlickable") && flagOf(object, "flicking"));
}

bool isInTransition(const QQuickItem* item) {
    return item && (isMoving(item) || isInTransition(item->parentItem()));
}

std::function<void()> remedyToReveal(QQuickItem* item, const QRectF& rect) {
    bool scrolls = false;
    for (const QQuickItem* each = item->parentItem(); each; each = each->parentItem())
        scrolls = scrolls || isA(each, "QQuickFlickable");
    if (!scrolls)
        return {};
    return [target = QPointer<QQuickItem>(item), rect] {
        for (QPointer<QQuickItem> each = target; target && each && each->parentItem();
             each = each->parentItem()) {
            QQuickItem* flickable = each->parentItem()->parentItem();
            if (!isA(flickable, "QQuickFlickable") || itemOf(flickable, "contentItem") != each->parentItem())
                continue;
            constexpr int contain = 4;
            // An entry that is out of sight has no place yet.
            if (QObject* container = containerOf(flickable); container && isA(flickable, "QQuickItemView"))
                call(flickable, "positionViewAtIndex",
                     {static_cast<int>(entriesOf(container).indexOf(each)), contain});
            else
                for (const bool sideways : {false, true})
                    scrollAlong(flickable, target->mapRectToItem(flickable, rect), sideways);
        }
    };
}

bool takesPresses(const QQuickItem* item) {
    if (!item->isEnabled() || !item->acceptedMouseButtons().testFlag(Qt::LeftButton) ||
        isA(item, "QQuickText") || isA(item, "QQuickOverlay"))
        return false;
    if (isA(item, "QQuickMouseArea")) {
        // A MouseArea that handles only `pressed` usually declines the press, so that it reaches what is
        // behind.
        const bool listens = isHandled(item, "pressed") && !isHandled(item, "clicked") &&
                             !isHandled(item, "released") && !isHandled(item, "positionChanged");
        return flagOf(item, "enabled") && !flagOf(item, "propagateComposedEvents") && !listens &&
               valueOf(item, "acceptedButtons").value<Qt::MouseButtons>().testFlag(Qt::LeftButton);
    }
    if (isA(item, "QQuickFlickable") || isA(item, "QQuickScrollBar"))
        return flagOf(item, "interactive") &&
               (!isA(item, "QQuickScrollBar") || valueOf(item, "size").toReal() < 1);
    // A handler makes its item accept every button, and then only watches.
    return isA(item, "QQuickControl") || !attachedTo(item, "QQuickPointerHandler");
}

bool isOpaque(const QQuickItem* item) {
    return isA(item, "QQuickRectangle") &&
           valueOf(item, "color").value<QColor>().alphaF() * opacityOf(item) > 0.9;
}

} // namespace reprise::probe::quick
