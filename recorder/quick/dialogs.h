#pragma once

class QObject;

namespace reprise::probe::quick {

/// The name of the property that holds what is chosen in the popup of a file or folder dialog.
const char* selectionPropertyOf(const QObject* popup);

} // namespace reprise::probe::quick
