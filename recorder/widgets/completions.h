#pragma once

class QWidget;

namespace reprise::probe {

/// The field that this popup offers completions for, or null. Editors often have a list of their own in place
/// of a QCompleter's.
QWidget* fieldCompletedBy(QWidget* popup);

} // namespace reprise::probe
