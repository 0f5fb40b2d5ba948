#pragma once

#include "recorder/quick/item_element.h"

namespace reprise::probe::quick {

/// The links of a Text, one for each address.
Elements linkElements(QQuickItem* text, const ElementPtr& pin);
/// The link of a Text at this point of the scene, or null.
ElementPtr linkAt(QQuickItem* text, QPointF scenePoint);

} // namespace reprise::probe::quick
