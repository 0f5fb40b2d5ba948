#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/toolkit.h"
#include "recorder/widgets/widget_element.h"

#include <QMenu>

namespace reprise::probe {
namespace {

/// An icon or a message. It is a window of its own, and is shown whether or not its stand-in is on screen.
class TrayItem : public WidgetBasedElement {
public:
    using WidgetBasedElement::WidgetBasedElement;

    bool alive() const override {
        return WidgetBasedElement::alive() && static_cast<const TrayStandIn*>(address())->trayIcon();
    }
    Identity identity() const override { return {address()}; }
    quint64 revision() const override { return 0; }
    QString className() const override { return icon()->metaObject()->className(); }
    States states() const override { return {}; }
    QString whyHidden() const override {
        return widgetToolkit().tray().isShown(as<TrayStandIn>()) ? "" : hiddenByAppPhrase;
    }
    QString whyUnseen() const override { return {}; }
    std::shared_ptr<PressWatch> watchPress(const WindowPoint& /*spot*/) const override { return nullptr; }
    void activateWindow() const override {}

    WindowPoint clickablePoint(std::optional<QPoint> /*point*/) const override {
        requireReachable();
        return {widget()->windowHandle(), widget()->rect().center()};
    }

protected:
    QSystemTrayIcon* icon() const { return as<TrayStandIn>()->trayIcon(); }
};

class TrayIcon : public TrayItem {
public:
    using TrayItem::TrayItem;

    Role role() const override { return Role::Tray; }
    QString id() const override { return icon()->objectName(); }
    const QObject* propertyHolder() const override { return icon(); }
    QString tooltip() const override { return withoutMarkup(icon()->toolTip()); }
    /// A tooltip often tells the app's state.
    bool namedByValue() const override { return !tooltip().isEmpty(); }
    QString note() const override { return icon()->contextMenu() ? withMenuNote : ""; }

    QStringList names() const override {
        const QString shown = tooltip().simplified();
        return {shown.isEmpty() ? QCoreApplication::applicationName() : shown};
    }

    std::optional<QStringList> values() const override {
        return icon()->contextMenu() ? elementFor(icon()->contextMenu())->values() : std::nullopt;
    }

    /// Only a tray on X11 tells where it has put the icon.
    QRect bounds() const override {
        const QRect inTray = icon()->geometry();
        return inTray.isEmpty() ? TrayItem::bounds() : inTray;
    }
};

class TrayMessage : public TrayItem {
public:
    using TrayItem::TrayItem;

    Role role() const override { return Role::Popup; }
    std::optional<QString> text() const override { return as<MessageStandIn>()->text(); }
    QString note() const override { return "tray message"; }

    QStringList names() const override {
        QStringList all{as<MessageStandIn>()->title().simplified(),
                        as<MessageStandIn>()->text().simplified()};
        all.removeAll(QString());
        return all;
    }

    QRect bounds() const override {
        const QWidget* balloon = SystemTray::balloon();
        return balloon ? balloon->geometry() : TrayItem::bounds();
    }
};

} // namespace

ElementPtr asTrayItem(QWidget* widget) {
    TrayStandIn* standIn = widget->isWindow() ? widgetToolkit().tray().standInFor(widget) : nullptr;
    if (!standIn)
        return nullptr;
    if (qobject_cast<IconStandIn*>(standIn))
        return std::make_shared<TrayIcon>(standIn);
    return std::make_shared<TrayMessage>(standIn);
}

Elements WidgetToolkit::trayItems() {
    Elements all;
    for (TrayStandIn* standIn : tray_.standIns())
        all.push_back(asTrayItem(standIn));
    return all;
}

} // namespace reprise::probe
