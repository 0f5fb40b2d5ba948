#include "recorder/widgets/capture/tray_watch.h"

#include "recorder/capture/recorder.h"
#include "recorder/runtime/barrier.h"
#include "recorder/widgets/controls/menus.h"
#include "recorder/widgets/toolkit.h"

#include <QMenu>

namespace reprise::probe {
namespace {

/// Empty if the action is not in the menu.
Strings pathInTrayMenu(const QMenu* menu, const QAction* wanted, int depth = 0) {
    for (const QAction* action : menu&& depth < Menu::deepest ? menu->actions() : QList<QAction*>()) {
        Strings path = pathInTrayMenu(action->menu(), wanted, depth + 1);
        if (action != wanted && path.empty())
            continue;
        path.insert(path.begin(), entryText(action).toStdString());
        return path;
    }
    return {};
}

} // namespace

TrayWatch::TrayWatch(Recorder& recorder) : recorder_(recorder) {
    const SystemTray* tray = &widgetToolkit().tray();
    connect(tray, &SystemTray::iconActivated, this,
            [this](QSystemTrayIcon* icon, QSystemTrayIcon::ActivationReason reason) {
                guarded("capture", [&] { reportActivation(icon, reason); });
            });
    connectGuarded(tray, &SystemTray::messageClicked, this, [this] {
        if (desktopCalls_ > 0 && !std::exchange(callIsReported_, true))
            reportMessageClick();
    });
}

void TrayWatch::observe(QObject* receiver, const QEvent* event) {
    // Qt's icon on X11 takes any press for a click on the balloon too.
    if (event->type() == QEvent::MouseButtonPress && receiver->inherits("QSystemTrayIconSys") &&
        SystemTray::balloon())
        reportMessageClick();
    if (event->type() != QEvent::MetaCall)
        return;
    if (receiver->inherits("QPlatformSystemTrayIcon") || receiver->inherits("QPlatformMenu") ||
        receiver->inherits("QDBusAbstractInterface"))
        noteDesktopCall();
    else if (const auto* action = desktopCalls_ > 0 ? qobject_cast<QAction*>(receiver) : nullptr)
        reportChoice(action);
}

void TrayWatch::noteDesktopCall() {
    ++desktopCalls_;
    callIsReported_ = false;
    // Qt posts the choice of an entry while it handles the call, so this waits one turn longer than that.
    const auto later = [this](auto work) { QMetaObject::invokeMethod(this, work, Qt::QueuedConnection); };
    later([this, later] { later([this] { --desktopCalls_; }); });
}

void TrayWatch::reportActivation(QSystemTrayIcon* icon, QSystemTrayIcon::ActivationReason reason) {
    if (desktopCalls_ == 0 || std::exchange(callIsReported_, true))
        return;
    const ElementPtr element = elementFor(widgetToolkit().tray().standInOf(icon));
    capture::TrayUsed used{.target = recorder_.facts().targetOf(element)()};
    if (reason == QSystemTrayIcon::MiddleClick)
        used.button = MouseButton::Middle;
    if (reason == QSystemTrayIcon::Context) {
        used.button = MouseButton::Right;
        used.leavesMenu = icon->contextMenu() != nullptr;
    }
    recorder_.report(used);
}

void TrayWatch::reportMessageClick() {
    if (MessageStandIn* message = widgetToolkit().tray().message())
        recorder_.report(capture::TrayUsed{.target = recorder_.facts().targetOf(elementFor(message))()});
}

void TrayWatch::reportChoice(const QAction* action) {
    for (TrayStandIn* standIn : widgetToolkit().tray().standIns()) {
        Strings path = pathInTrayMenu(standIn->trayIcon()->contextMenu(), action);
        if (path.empty() || action->menu() || !action->isEnabled())
            continue;
        if (!std::exchange(callIsReported_, true))
            recorder_.report(capture::TrayUsed{.target = recorder_.facts().targetOf(elementFor(standIn))(),
                                               .path = std::move(path)});
        return;
    }
}

} // namespace reprise::probe
