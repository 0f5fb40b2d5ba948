#pragma once

#include "recorder/ui/element.h"

class QWidget;

namespace reprise::probe {

/// What the plugins say that this widget paints.
Elements paintedParts(QWidget* widget);
bool isPaintedPart(const Element& element);

} // namespace reprise::probe
