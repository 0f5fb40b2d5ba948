#pragma once

#include "recorder/tree/wayland_popups.h"

#include <QAbstractNativeEventFilter>
#include <QDeadlineTimer>

class QEvent;
class QObject;

namespace reprise::probe {

/// Keeps the real pointer and the window manager's focus changes from a step. There is one, on the GUI
/// thread.
class WindowSystem : public QAbstractNativeEventFilter {
public:
    WindowSystem();
    ~WindowSystem() override;
    static WindowSystem* instance();

    /// Sees every event of the app. True drops it.
    bool intercept(QObject* receiver, const QEvent* event, bool real);
    bool nativeEventFilter(const QByteArray& kind, void* message, qintptr* result) override;

    void beginDriving();
    void endDriving();
    bool isDriving() const { return drivers_ > 0; }
    /// The window system has taken the focus, and Qt has yet to tell the app.
    bool isLosingFocus() const { return !losingFocus_.hasExpired(); }
    /// The window manager has just sent a message, so a Close now is a person's and not the app's own.
    bool managerHasAsked() const { return asked_; }

private:
    void yieldToPerson(const QObject* window);

    WaylandPopups waylandPopups_;
    int drivers_ = 0;
    bool asked_ = false;
    bool missedFocus_ = false;
    QDeadlineTimer keepsFocus_{0};
    QDeadlineTimer losingFocus_{0};
};

} // namespace reprise::probe
