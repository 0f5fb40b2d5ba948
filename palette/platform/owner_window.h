#pragma once

#include <QWidget>

namespace reprise::palette {

/// Ties the palette to a window of the app, which is in another process. Some window managers put a window
/// that fills the screen above all that stay on top, but for those that are tied to it. Each platform's
/// folder implements this, and does nothing where the window system has no such tie.
class OwnerWindow {
public:
    /// Call it each time before the palette is shown.
    void prepare(QWidget& palette);
    /// An owner of 0 undoes the tie.
    void attach(QWidget& palette, WId owner);

private:
    WId owner_ = 0;
};

} // namespace reprise::palette
