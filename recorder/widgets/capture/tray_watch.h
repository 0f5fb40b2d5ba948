#pragma once

#include <QObject>
#include <QSystemTrayIcon>

class QAction;

namespace reprise::probe {

class Recorder;

/// Reports the uses of a tray that reach the app as no input: a StatusNotifier host draws the icon and its
/// menu itself, and calls the app over D-Bus.
class TrayWatch : public QObject {
public:
    explicit TrayWatch(Recorder& recorder);

    /// Sees every event of the app.
    void observe(QObject* receiver, const QEvent* event);

private:
    void noteDesktopCall();
    void reportActivation(QSystemTrayIcon* icon, QSystemTrayIcon::ActivationReason reason);
    void reportMessageClick();
    void reportChoice(const QAction* action);

    Recorder& recorder_;
    /// What happens to an icon or its menu meanwhile is the person's doing, and otherwise the app's own.
    int desktopCalls_ = 0;
    bool callIsReported_ = false;
};

} // namespace reprise::probe
