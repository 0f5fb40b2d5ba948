#pragma once

#include "recorder/tree/element.h"

class QWidget;

namespace reprise::probe {

/// The top-level items of a graphics view's scene. Nothing for any other widget.
Elements shapesIn(QWidget* view, bool withHidden);
ElementPtr shapeAt(QWidget* view, QPoint global);

} // namespace reprise::probe
