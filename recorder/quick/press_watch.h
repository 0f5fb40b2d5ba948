#pragma once

#include "recorder/ui/element.h"

#include <QQuickItem>

namespace reprise::probe::quick {

/// Watches the next press on this item, at this point of its scene.
std::shared_ptr<PressWatch> watchPressOn(QQuickItem* item, QPointF scenePoint);
/// Whether the app reacts to a click on this item, or on one inside it.
bool reactsToClicks(const QQuickItem* item);

} // namespace reprise::probe::quick
