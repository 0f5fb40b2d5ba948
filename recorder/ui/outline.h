#pragma once

#include "recorder/ui/refs.h"

namespace reprise::probe {

/// An element as one line of an outline, without its ref.
QString outlineLine(const Element& element, bool withFocus = true);

/// Whether an outline gives the element a line.
bool isListed(const Element& element);

/// For a trace: without refs, which would cost the app's models persistent indexes.
QString plainOutline(const Elements& roots);
QString outline(const Elements& roots, const wire::Snapshot& arguments, Refs& refs);

} // namespace reprise::probe
