#pragma once

#include <QList>
#include <QPointer>
#include <QWindow>

namespace reprise::probe {

/// On Wayland a popup may grab the pointer only in answer to real input, and Qt 6.12 closes one that cannot.
/// So a popup that a step opens is shown without a grab, as a tooltip is.
class WaylandPopups {
public:
    void beginStep() { stepActedLast_ = true; }
    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event, bool real);

private:
    void showWithoutGrab(QWindow* popup);

    bool stepActedLast_ = false;
    QPointer<QWindow> lastPressed_;
    QList<QPointer<QWindow>> withoutGrab_;
};

} // namespace reprise::probe
