#pragma once

#include "recorder/ui/element.h"

class QQuickItem;

/// Which part of a view an item belongs to. Each gives null for none, and is defined in views/.
namespace reprise::probe::quick {

/// The row or cell that this item is the delegate of.
ElementPtr rowShownIn(QQuickItem* delegate);
/// The same for the nearest delegate around an item.
ElementPtr rowAround(QQuickItem* item);
/// The cell of a table whose first control this is.
ElementPtr cellHosting(const Element& control);
/// A column, by its header at this point of the scene.
ElementPtr columnAt(QQuickItem* header, QPointF scenePoint);

} // namespace reprise::probe::quick
