#pragma once

class QComboBox;
class QWidget;

namespace reprise::probe {

/// Null unless the window is the list of a combo.
QComboBox* comboOfList(const QWidget* window);

/// The field that this popup offers completions for, or null. Editors often have a list of their own in place
/// of a QCompleter's.
QWidget* fieldCompletedBy(QWidget* popup);

} // namespace reprise::probe
