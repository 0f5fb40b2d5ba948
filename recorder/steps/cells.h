#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

// What steps do to a row or a cell. The element of each but `setExpanded` must be a ViewItem.

/// Gives the editor that is open already, or opens one as a person would.
Task<ElementPtr> openCellEditor(Job& job, const Element& cell, ViewItem::Editor kind);
Task<> typeIntoCell(Job& job, const Element& cell, const QString& text);
/// False if the cell's editor has closed, and the cell has another value than was typed.
bool keptByCell(const Element& cell, const QString& typed);
Task<> chooseInCell(Job& job, const Element& cell, const QStringList& item);
Task<> setExpanded(Job& job, const Element& row, bool expanded);

} // namespace reprise::probe
