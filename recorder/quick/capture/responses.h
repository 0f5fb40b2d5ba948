#pragma once

#include "recorder/capture/reducer/gesture.h"
#include "recorder/quick/item_element.h"

class QQuickItem;
class QQuickWindow;

/// How the items of Qt Quick take the pointer.
namespace reprise::probe::quick {

/// `taker` is the item that gets the press, or null.
capture::PointerTraits pointerTraitsOf(const Element& element, const QQuickItem* taker);
capture::WheelTraits wheelTraitsOf(const Element& element);

bool isInButtonRow(const Element& element);
/// The nearest container of the element that knows that the pointer is over it, or null.
ElementPtr hoveredRegionAround(const Element& element);
/// The drop area at this point of the scene that holds a drag, or else the row that the area is in. Null if
/// there is no such area.
ElementPtr dropAreaAt(const QQuickWindow* window, QPointF point);

} // namespace reprise::probe::quick
