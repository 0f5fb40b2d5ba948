#pragma once

#include "recorder/platform/input.h"

namespace reprise::probe::input {

/// What became of the QDrag, if the app began one.
enum class DragOutcome { NoQDrag, Accepted, Refused };

/// How a person has moved the pointer. Without it, the pointer starts slowly and goes straight.
struct DragPath {
    /// Distances from the start.
    std::vector<QPoint> via;
    /// How long it rests before the first move.
    std::chrono::milliseconds hold{0};
};

/// Presses at `from`, moves to `to`, and lets go.
///
/// The platform's own drag does nothing offscreen, and on a desktop would drop into whatever covers the
/// window. So a QDrag that begins here stays in the app: its events go straight to the window of `to`.
Task<DragOutcome> drag(Job& job, const std::function<WindowPoint()>& from,
                       const std::function<WindowPoint()>& to, Click click, const DragPath* path = nullptr);

/// Drops files as a file manager would. False if nothing accepted them.
Task<bool> dropFiles(Job& job, const std::function<WindowPoint()>& at, QStringList paths);

/// Sees every event of the app.
void observeDrag(QObject* receiver, const QEvent* event);

} // namespace reprise::probe::input
