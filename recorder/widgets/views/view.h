#pragma once

#include "recorder/ui/element.h"

class QAbstractItemView;

namespace reprise::probe {

/// A column of a table or tree: its header for clicks, and its cells for checks.
ElementPtr columnElement(QAbstractItemView* view, int column);

} // namespace reprise::probe
