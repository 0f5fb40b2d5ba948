#pragma once

#include <QPointer>
#include <QSystemTrayIcon>
#include <QWidget>

namespace reprise::probe {

/// A small window that does for a tray icon what the desktop's tray would. Steps always send their input
/// to it. It is on screen only for a person whose display has no tray.
class TrayStandIn : public QWidget {
    Q_OBJECT

public:
    /// Null once the app has destroyed it.
    QSystemTrayIcon* trayIcon() const { return icon_; }

protected:
    explicit TrayStandIn(QSystemTrayIcon* icon);

private:
    QPointer<QSystemTrayIcon> icon_;
};

/// The icon. It sends the signals that Qt's own sends in a tray on X11.
class IconStandIn : public TrayStandIn {
    Q_OBJECT

public:
    /// Icons stand in the screen's bottom right corner, and `slot` counts from there.
    IconStandIn(QSystemTrayIcon* icon, int slot);

    /// Takes on the icon's picture and tooltip.
    void refresh();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QIcon picture_;
};

/// What QSystemTrayIcon::showMessage shows.
class MessageStandIn : public TrayStandIn {
    Q_OBJECT

public:
    MessageStandIn(QSystemTrayIcon* icon, QString title, QString text);

    const QString& title() const { return title_; }
    const QString& text() const { return text_; }

Q_SIGNALS:
    void dismissed();

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    QString title_;
    QString text_;
};

} // namespace reprise::probe
