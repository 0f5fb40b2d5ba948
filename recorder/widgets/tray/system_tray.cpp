#include "recorder/widgets/tray/system_tray.h"

#include "formats/wire/wire.h"
#include "recorder/platform/qt_symbols.h"
#include "recorder/runtime/barrier.h"

#include <QApplication>
#include <QThread>

#include <atomic>

namespace reprise::probe {
namespace {

/// The redirected functions are called by the app, and outlive the probe.
std::atomic<SystemTray*> liveTray = nullptr;

SystemTray* trayOfThisThread() {
    SystemTray* tray = liveTray;
    return tray && tray->thread() == QThread::currentThread() ? tray : nullptr;
}

void noteNewIcon(QSystemTrayIcon* icon) {
    if (SystemTray* tray = trayOfThisThread())
        guarded("a new tray icon", [&] { tray->add(icon); });
}

void constructIcon(void* place, QObject* parent) {
    noteNewIcon(new (place) QSystemTrayIcon(parent));
}

void constructIconWithPicture(void* place, const QIcon& picture, QObject* parent) {
    noteNewIcon(new (place) QSystemTrayIcon(picture, parent));
}

bool isTrayAvailable() {
    SystemTray* tray = trayOfThisThread();
    return tray ? tray->answerAvailability() : QSystemTrayIcon::isSystemTrayAvailable();
}

void showMessageWithPicture(QSystemTrayIcon* icon, const QString& title, const QString& text,
                            const QIcon& picture, int milliseconds) {
    if (SystemTray* tray = trayOfThisThread())
        guarded("a tray message", [&] { tray->showMessage(icon, title, text, milliseconds); });
    icon->showMessage(title, text, picture, milliseconds);
}

void showMessageOfKind(QSystemTrayIcon* icon, const QString& title, const QString& text, int kind,
                       int milliseconds) {
    if (SystemTray* tray = trayOfThisThread())
        guarded("a tray message", [&] { tray->showMessage(icon, title, text, milliseconds); });
    icon->showMessage(title, text, static_cast<QSystemTrayIcon::MessageIcon>(kind), milliseconds);
}

bool isQtTrayIcon(const QWidget* window) {
    return window->inherits("QSystemTrayIconSys");
}

bool isQtBalloon(const QWidget* window) {
    return window->inherits("QBalloonTip");
}

} // namespace

SystemTray::SystemTray() {
    if (qEnvironmentVariableIsSet(wire::trayVariable))
        wanted_ = qEnvironmentVariableIntValue(wire::trayVariable) == 1;
    liveTray = this;
    redirectNewLibraries();
    poll_.setInterval(std::chrono::milliseconds(100));
    connectGuarded(&poll_, &QTimer::timeout, this, [this] { updateScreen(); });
    messageTimer_.setSingleShot(true);
    connectGuarded(&messageTimer_, &QTimer::timeout, this, [this] {
        if (message_)
            message_->hide();
    });
}

SystemTray::~SystemTray() {
    liveTray = nullptr;
}

void SystemTray::redirectNewLibraries() {
    if (const quint64 now = countLoadedLibraries(); std::exchange(librariesLoaded_, now) != now)
        redirectTray({constructIcon, constructIconWithPicture, isTrayAvailable, showMessageOfKind,
                      showMessageWithPicture});
}

bool SystemTray::displayHasTray() {
    if (!displayHasTray_)
        displayHasTray_ = QSystemTrayIcon::isSystemTrayAvailable();
    return *displayHasTray_;
}

bool SystemTray::showsStandIns() {
    const bool nobodyLooks =
        QGuiApplication::platformName() == "offscreen" || qEnvironmentVariableIsSet(wire::bareScreenVariable);
    return !nobodyLooks && !displayHasTray();
}

std::optional<bool> SystemTray::availability() {
    if (wanted_)
        return wanted_;
    return displayHasTray() || appIsInterested_ ? displayHasTray_ : std::nullopt;
}

bool SystemTray::answerAvailability() {
    appIsInterested_ = true;
    if (wanted_)
        return *wanted_;
    // An app may ask until a tray has started.
    displayHasTray_.reset();
    return displayHasTray();
}

void SystemTray::add(QSystemTrayIcon* icon) {
    appIsInterested_ = true;
    entries_.erase(
        std::remove_if(entries_.begin(), entries_.end(), [](const Entry& each) { return !each.icon; }),
        entries_.end());
    entries_.append({icon, nullptr});
    connect(icon, &QSystemTrayIcon::activated, this,
            [this, icon](QSystemTrayIcon::ActivationReason reason) { Q_EMIT iconActivated(icon, reason); });
    connectGuarded(icon, &QSystemTrayIcon::messageClicked, this, [this] {
        Q_EMIT messageClicked();
        if (MessageStandIn* clicked = std::exchange(message_, nullptr))
            clicked->deleteLater();
    });
    if (showsStandIns())
        poll_.start();
}

void SystemTray::showMessage(QSystemTrayIcon* icon, const QString& title, const QString& text,
                             int milliseconds) {
    constexpr int usualMilliseconds = 10'000;
    if (!icon->isVisible())
        return;
    dismissMessage();
    if (title.isEmpty() && text.isEmpty())
        return;
    message_ = new MessageStandIn(icon, title, text);
    connectGuarded(message_.data(), &MessageStandIn::dismissed, this, [this] { dismissMessage(); });
    if (!showsStandIns())
        return;
    message_->show();
    messageTimer_.start(milliseconds > 0 ? milliseconds : usualMilliseconds);
}

void SystemTray::dismissMessage() {
    MessageStandIn* old = std::exchange(message_, nullptr);
    if (!old)
        return;
    old->hide();
    old->deleteLater();
    if (QWidget* shown = balloon())
        shown->hide();
}

void SystemTray::updateScreen() {
    standIns();
    const QList<Entry> entries = entries_;
    for (const Entry& entry : entries)
        if (entry.standIn && entry.standIn->isVisible() != isShown(entry.standIn))
            entry.standIn->setVisible(isShown(entry.standIn));
}

IconStandIn* SystemTray::standInOf(const QSystemTrayIcon* icon) {
    for (int slot = 0; slot < entries_.size(); ++slot) {
        if (entries_[slot].icon != icon)
            continue;
        if (!entries_[slot].standIn)
            entries_[slot].standIn = new IconStandIn(entries_[slot].icon, slot);
        entries_[slot].standIn->refresh();
        return entries_[slot].standIn;
    }
    return nullptr;
}

QList<TrayStandIn*> SystemTray::standIns() {
    QList<TrayStandIn*> all;
    const QList<Entry> entries = entries_;
    for (const Entry& entry : entries)
        if (entry.icon && entry.icon->isVisible())
            all << standInOf(entry.icon);
    if (MessageStandIn* shown = message())
        all << shown;
    else
        dismissMessage();
    return all;
}

bool SystemTray::isShown(const TrayStandIn* standIn) const {
    return standIn->trayIcon() && standIn->trayIcon()->isVisible() &&
           (qobject_cast<const IconStandIn*>(standIn) || standIn == message_);
}

MessageStandIn* SystemTray::message() const {
    return message_ && isShown(message_) ? message_.data() : nullptr;
}

bool SystemTray::hasWindow(const QWidget* window) const {
    return !entries_.isEmpty() && (qobject_cast<const TrayStandIn*>(window) || isQtTrayIcon(window) ||
                                   (message() && isQtBalloon(window)));
}

TrayStandIn* SystemTray::standInFor(const QWidget* window) {
    if (!hasWindow(window))
        return nullptr;
    if (isQtBalloon(window))
        return message();
    if (!isQtTrayIcon(window))
        return static_cast<TrayStandIn*>(const_cast<QWidget*>(window));
    const QPoint middle = window->mapToGlobal(window->rect().center());
    for (TrayStandIn* each : standIns())
        if (each->trayIcon()->geometry().contains(middle))
            return each;
    return nullptr;
}

QWidget* SystemTray::balloon() {
    for (QWidget* window : QApplication::topLevelWidgets())
        if (window->isVisible() && isQtBalloon(window))
            return window;
    return nullptr;
}

} // namespace reprise::probe
