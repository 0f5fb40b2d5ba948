#pragma once
#include "recorder/platform/display_server.h"
#include "recorder/platform/driven_cursor.h"
#include "recorder/platform/qt_versions.h"

#include <QAbstractNativeEventFilter>
#include <QDeadlineTimer>

#include <functional>

namespace reprise::probe {

/// Keeps the real pointer and the window manager's focus changes from disturbing a step.
class WindowSystem : public QAbstractNativeEventFilter {
public:
    /// What it needs of the app's windows, which only the toolkits know.
    struct AppWindows {
        std::function<const QWindow*()> lastUsed;
        /// Returns whether it has activated the window.
        std::function<bool(const QObject* window)> activate;
    };

    explicit WindowSystem(AppWindows windows) : windows_(std::move(windows)) {}

    /// Sees every event of the app. True drops it.
    bool intercept(QObject* receiver, const QEvent* event, bool real);
    bool nativeEventFilter(const QByteArray& type, void* message, NativeEventResult* result) override;

    void beginDriving();
    void endDriving();
    bool isDriving() const { return drivers_ > 0; }
    /// The window system has taken the focus, and Qt has yet to tell the app.
    bool isLosingFocus() const { return !losingFocus_.hasExpired(); }
    /// The window manager has just sent a message, so a Close event now comes from a person and not from the
    /// app.
    bool managerHasAsked() const { return asked_; }
    const DisplayServer& displayServer() const { return *displayServer_; }
    DrivenCursor& cursor() { return cursor_; }

private:
    bool dropsNativeEvent(const NativeEvent& event);
    void yieldToPerson(const QObject* window);

    AppWindows windows_;
    std::unique_ptr<DisplayServer> displayServer_ = DisplayServer::create();
    DrivenCursor cursor_;
    int drivers_ = 0;
    bool asked_ = false;
    /// A focus event has been dropped, so Qt's idea of the active window may be out of date.
    bool missedFocus_ = false;
    QDeadlineTimer keepsFocus_{0};
    QDeadlineTimer losingFocus_{0};
};

} // namespace reprise::probe
