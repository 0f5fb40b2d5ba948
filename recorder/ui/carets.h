#pragma once

#include "recorder/ui/element.h"

/// Places in a text, by the words around them.
namespace reprise::probe {

/// The fewest words that tell this place from every other.
Caret caretAt(const QString& text, qsizetype position);

/// Where a click puts the caret at that place. Throws Failure.
WindowPoint pointOfCaret(const Element& element, const Caret& caret);

} // namespace reprise::probe
