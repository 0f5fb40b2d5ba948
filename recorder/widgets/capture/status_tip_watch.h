#pragma once

#include <QPointer>
#include <QWidget>

namespace reprise::probe {

/// Learns which widget's status tip the person's pointer has put into a status bar.
class StatusTipWatch {
public:
    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event);
    /// Null unless the tip is still shown, and no step has pointed there. Gives each only once.
    QWidget* takeSourceOfShownTip();

private:
    QPointer<QWidget> source_;
};

} // namespace reprise::probe
