#pragma once

#include <QWidget>
#include <QWindow>

#include <memory>

namespace reprise::palette {

/// Ties the palette to the app's main window, which is in another process. The palette then stays above that
/// window, and goes with it to the back or to another desktop. Each platform's folder implements this.
class OwnerWindow {
public:
    /// It may hide the palette. It does nothing where the window system has no such tie.
    void attach(QWidget& palette, WId owner);

private:
    std::unique_ptr<QWindow> owner_;
};

} // namespace reprise::palette
