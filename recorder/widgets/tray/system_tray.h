#pragma once

#include "recorder/runtime/probe_timer.h"
#include "recorder/widgets/tray/stand_ins.h"

#include <optional>

namespace reprise::probe {

/// Knows the app's tray icons and their messages, and answers QSystemTrayIcon::isSystemTrayAvailable as the
/// test's world says. Qt lists neither icons nor messages, so the functions that make them are redirected.
class SystemTray : public QObject {
    Q_OBJECT

public:
    SystemTray();
    ~SystemTray() override;

    /// Call it for every event of the app. It costs next to nothing unless a library has been loaded.
    void redirectNewLibraries();

    /// What the app is told. It is nothing if there is no tray, and the app has shown no interest in one.
    std::optional<bool> availability();
    /// The icons that the app shows, oldest first, and then the message.
    QList<TrayStandIn*> standIns();
    bool isShown(const TrayStandIn* standIn) const;
    IconStandIn* standInOf(const QSystemTrayIcon* icon);
    /// It stays until it is clicked or replaced, or its icon goes, so that no check depends on timing.
    MessageStandIn* message() const;
    /// The stand-in that this window is, or that matches this icon or balloon of Qt's in a tray on X11.
    TrayStandIn* standInFor(const QWidget* window);
    /// Whether that gives one. This creates nothing.
    bool hasWindow(const QWidget* window) const;
    /// The balloon in which Qt shows the message beside a tray on X11, while it does.
    static QWidget* balloon();

    // The app's calls.
    bool answerAvailability();
    void add(QSystemTrayIcon* icon);
    void showMessage(QSystemTrayIcon* icon, const QString& title, const QString& text, int milliseconds);

Q_SIGNALS:
    /// These come before the app hears of it, whoever has caused it.
    void iconActivated(QSystemTrayIcon* icon, QSystemTrayIcon::ActivationReason reason);
    void messageClicked();

private:
    struct Entry {
        QPointer<QSystemTrayIcon> icon;
        /// Null until the icon has been shown.
        QPointer<IconStandIn> standIn;
    };

    bool displayHasTray();
    bool showsStandIns();
    void updateScreen();
    void dismissMessage();

    /// What the world says.
    std::optional<bool> wanted_;
    std::optional<bool> displayHasTray_;
    bool appIsInterested_ = false;
    quint64 librariesLoaded_ = 0;
    QList<Entry> entries_;
    QPointer<MessageStandIn> message_;
    /// No signal tells that an icon is shown or has changed.
    ProbeTimer poll_;
    ProbeTimer messageTimer_;
};

} // namespace reprise::probe
