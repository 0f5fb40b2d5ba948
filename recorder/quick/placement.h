#pragma once

#include <QQuickItem>

#include <functional>

/// Where an item stands among the others.
namespace reprise::probe::quick {

using Items = QList<QQuickItem*>;

/// From the back to the front.
Items inPaintOrder(Items siblings);
/// Scroll bars and the like, which come with a container and are not elements.
bool isDecoration(const QQuickItem* item);
/// The one that the item is, or is in. Null if there is none.
QQuickItem* decorationAround(QQuickItem* item);
/// The Popup that this item is the body of.
QObject* popupOf(const QQuickItem* item);
/// The body of a popup that counts as a window. A drawer that is not modal is a part of its window.
bool isPopupLayer(const QQuickItem* item);
/// The layer that it is in, or the root of its window.
QQuickItem* topItemOf(QQuickItem* item);
/// The shown layers of a window, front first.
Items popupLayersOf(const QQuickWindow* window);
/// What a Container or a Menu holds.
Items entriesOf(QObject* container);
/// Its children, less the delegates that a view keeps for reuse.
Items liveChildren(const QQuickItem* item);
/// The row of a ListView or GridView that this delegate shows, or -1.
int rowShownBy(QQuickItem* view, QQuickItem* delegate);

/// Empty when shown; otherwise words that follow "is hidden".
QString whyItemIsHidden(const QQuickItem* item);
/// The part of a rectangle of the scene that the item's ancestors do not cut off.
QRectF unclipped(const QQuickItem* item, QRectF rect);
/// Whether it is in a popup, stack or list that is on its way somewhere.
bool isInTransition(const QQuickItem* item);
bool isMoving(const QObject* object);
/// A function that scrolls it into view. None if it is in no Flickable.
std::function<void()> remedyToReveal(QQuickItem* item, const QRectF& rect);

/// The first item at this point, from the front, that `stops` is true for.
QQuickItem* frontmost(QQuickItem* root, QPointF scenePoint, const std::function<bool(QQuickItem*)>& stops);
/// Whether a press that lands on it goes no further.
bool takesPresses(const QQuickItem* item);
bool isOpaque(const QQuickItem* item);

} // namespace reprise::probe::quick
