#pragma once

#include "recorder/core/input.h"

namespace reprise::probe::input {

/// What became of the QDrag, if the app began one.
enum class Dragged { Plainly, Taken, Refused };

/// Presses at `from`, moves to `to`, and lets go.
///
/// The platform's own drag does nothing offscreen, and on a desktop would drop into whatever covers the
/// window. So a QDrag that begins here stays in the app: its events go straight to the window of `to`.
Task<Dragged> drag(Job& job, const std::function<Spot()>& from, const std::function<Spot()>& to, Click click);

/// As from a file manager. False if nothing took them.
Task<bool> dropFiles(Job& job, const std::function<Spot()>& at, QStringList paths);

/// Sees every event of the app.
void observeDrag(QObject* receiver, const QEvent* event);

} // namespace reprise::probe::input
