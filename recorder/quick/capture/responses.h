#pragma once

#include "recorder/capture/pointer_responses.h"
#include "recorder/quick/item_element.h"

class QQuickWindow;

/// What the pointer can do to the items of Qt Quick.
namespace reprise::probe::quick {

PointerFacts pointerFactsOf(const Element& element);
capture::WheelResponse wheelResponseOf(const Element& element, const capture::ElementFacts& facts);
capture::Grabber grabberIn(const QQuickWindow* window);

bool isInButtonRow(const Element& element);
/// The nearest container of the element that knows that the pointer is over it, or null.
ElementPtr hoveredRegionAround(const Element& element);
/// The drop area at this point of the scene, or its row. Null if `dragged` is only moved by a distance.
ElementPtr dropTargetAt(const QQuickWindow* window, QPointF point, const Element& dragged);

} // namespace reprise::probe::quick
