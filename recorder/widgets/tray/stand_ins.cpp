#include "recorder/widgets/tray/stand_ins.h"

#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScreen>
#include <QVBoxLayout>

namespace reprise::probe {
namespace {

constexpr int trayIconSide = 32;
constexpr int trayMargin = 4;

/// The bottom right corner of the first icon.
QPoint trayCorner() {
    const QScreen* screen = QGuiApplication::primaryScreen();
    return (screen ? screen->availableGeometry().bottomRight() : QPoint()) - QPoint(trayMargin, trayMargin);
}

} // namespace

// Qt closes the open menus when a window of most other types is shown.
TrayStandIn::TrayStandIn(QSystemTrayIcon* icon)
    : QWidget(nullptr, Qt::Tool | Qt::FramelessWindowHint | Qt::BypassWindowManagerHint |
                           Qt::WindowStaysOnTopHint | Qt::WindowDoesNotAcceptFocus),
      icon_(icon) {
    setAttribute(Qt::WA_QuitOnClose, false);
    setAttribute(Qt::WA_ShowWithoutActivating);
    setAttribute(Qt::WA_AlwaysShowToolTips);
    connect(icon, &QObject::destroyed, this, &QObject::deleteLater);
}

IconStandIn::IconStandIn(QSystemTrayIcon* icon, int slot) : TrayStandIn(icon) {
    setWindowTitle("Tray icon");
    setFixedSize(trayIconSide, trayIconSide);
    move(trayCorner() - QPoint(trayIconSide + slot * (trayIconSide + trayMargin), trayIconSide));
    // A step's input needs a window, even one that is not shown.
    create();
}

void IconStandIn::refresh() {
    if (toolTip() != trayIcon()->toolTip())
        setToolTip(trayIcon()->toolTip());
    if (picture_.cacheKey() != trayIcon()->icon().cacheKey()) {
        picture_ = trayIcon()->icon();
        update();
    }
}

void IconStandIn::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(palette().mid().color());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    picture_.paint(&painter, rect() - QMargins(trayMargin, trayMargin, trayMargin, trayMargin));
}

// These call into the app outside the barrier, so that its exceptions go on as they would from Qt's own icon.

void IconStandIn::mousePressEvent(QMouseEvent* event) {
    const Qt::MouseButton button = event->button();
    if (trayIcon() && trayIcon()->contextMenu() && button == Qt::RightButton)
        trayIcon()->contextMenu()->popup(mapToGlobal(event->pos()));
    if (!trayIcon())
        return;
    if (button == Qt::LeftButton)
        Q_EMIT trayIcon()->activated(QSystemTrayIcon::Trigger);
    else if (button == Qt::RightButton)
        Q_EMIT trayIcon()->activated(QSystemTrayIcon::Context);
    else if (button == Qt::MiddleButton)
        Q_EMIT trayIcon()->activated(QSystemTrayIcon::MiddleClick);
}

void IconStandIn::mouseDoubleClickEvent(QMouseEvent* event) {
    if (trayIcon() && event->button() == Qt::LeftButton)
        Q_EMIT trayIcon()->activated(QSystemTrayIcon::DoubleClick);
}

void IconStandIn::wheelEvent(QWheelEvent* event) {
    if (trayIcon())
        QCoreApplication::sendEvent(trayIcon(), event);
}

MessageStandIn::MessageStandIn(QSystemTrayIcon* icon, QString title, QString text)
    : TrayStandIn(icon), title_(std::move(title)), text_(std::move(text)) {
    constexpr int messageWidth = 280;
    constexpr int greatestHeight = 200;
    setWindowTitle("Tray message");
    setBackgroundRole(QPalette::ToolTipBase);
    auto* layout = new QVBoxLayout(this);
    for (const bool isTitle : {true, false}) {
        auto* label = new QLabel(this);
        label->setTextFormat(Qt::PlainText);
        label->setText(isTitle ? title_ : text_);
        label->setWordWrap(true);
        label->setForegroundRole(QPalette::ToolTipText);
        QFont font = label->font();
        font.setBold(isTitle);
        label->setFont(font);
        layout->addWidget(label);
    }
    setFixedSize(messageWidth, std::min(layout->totalHeightForWidth(messageWidth), greatestHeight));
    move(trayCorner() - QPoint(width(), height() + trayIconSide + trayMargin));
    create();
}

void MessageStandIn::mousePressEvent(QMouseEvent* event) {
    // The app may wait in a dialog, and this is deleted meanwhile.
    QSystemTrayIcon* icon = trayIcon();
    Q_EMIT dismissed();
    if (icon && event->button() == Qt::LeftButton)
        Q_EMIT icon->messageClicked();
}

} // namespace reprise::probe
