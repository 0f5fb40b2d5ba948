#pragma once

#include <QHash>
#include <QObject>
#include <QRect>

class QWindow;

namespace reprise::probe {

/// On an X server with no window manager, it does what one would: a window that is maximized or full screen
/// fills the screen. Activating windows is left to the steps, which do that on every platform.
class BareScreen : public QObject {
public:
    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event);

private:
    void fit(QWindow* window);

    /// Of each window that has been shown. It is empty while that does not fill the screen.
    QHash<const QWindow*, QRect> normalGeometry_;
};

} // namespace reprise::probe
