#include "recorder/quick/press_watch.h"

#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"
#include "recorder/ui/phrases.h"

#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

enum class ClickHandler { None, Disabled, Enabled };

ClickHandler clickHandlerOf(const QQuickItem* item) {
    const QObject* handler = isA(item, "QQuickMouseArea") ? item : attachedTo(item, "QQuickTapHandler");
    if (!handler || !valueOf(handler, "acceptedButtons").value<Qt::MouseButtons>())
        return ClickHandler::None;
    return item->isEnabled() && flagOf(handler, "enabled") ? ClickHandler::Enabled : ClickHandler::Disabled;
}

/// Whether all that could take a click at this point is a MouseArea or a TapHandler that is disabled.
bool meetsOnlyDisabledHandler(QQuickItem* item, QPointF point) {
    bool meetsDisabled = false;
    const QQuickItem* taker = frontmost(topItemOf(item), point, [&](QQuickItem* other) {
        const ClickHandler handler = clickHandlerOf(other);
        meetsDisabled = meetsDisabled || handler == ClickHandler::Disabled;
        // A page or a scroll view around the item takes every press, and does nothing with a click.
        const bool isBackdrop = other->isAncestorOf(item) && !isA(other, "QQuickAbstractButton");
        const bool hasOtherHandler =
            handler == ClickHandler::None && attachedTo(other, "QQuickPointerHandler");
        return handler == ClickHandler::Enabled || hasOtherHandler || (takesPresses(other) && !isBackdrop);
    });
    return meetsDisabled && !taker;
}

/// Whether a MouseArea over this button takes the click and does nothing, as one that only sets the cursor
/// does.
bool meetsIdleMouseArea(QQuickItem* item, QPointF point) {
    if (!isA(item, "QQuickAbstractButton"))
        return false;
    const QQuickItem* taker = frontmost(item, point, [&](QQuickItem* other) {
        return other == item || clickHandlerOf(other) == ClickHandler::Enabled;
    });
    const auto signalNames = {"clicked",       "pressed",      "pressedChanged",      "released",
                              "doubleClicked", "pressAndHold", "containsPressChanged"};
    return isA(taker, "QQuickMouseArea") &&
           valueOf(taker, "acceptedButtons").value<Qt::MouseButtons>().testFlag(Qt::LeftButton) &&
           !objectOf(objectOf(taker, "drag"), "target") &&
           std::ranges::none_of(signalNames, [&](const char* name) { return isHandled(taker, name); });
}

/// A button takes the focus as it is pressed, and the app may then disable it or open a dialog over it.
class ItemPressWatch final : public PressWatch {
public:
    ItemPressWatch(QQuickItem* item, QPointF point)
        : item_(item), meetsDisabled_(meetsOnlyDisabledHandler(item, point)),
          meetsIdle_(meetsIdleMouseArea(item, point)) {
        // One that acts on the press has taken the click, whatever comes of that.
        if (!isA(item, "QQuickAbstractButton") || isHandled(item, "pressed") ||
            isHandled(item, "pressedChanged"))
            return;
        QQuickItem* focused = item->window()->activeFocusItem();
        if (!focused || focused == item)
            return;
        // It says that it is released before the app hears of the click.
        released_.emplace(item, SIGNAL(released()));
    }

    QString whyMissed() const override {
        if (meetsDisabled_)
            return "did not take the click: its MouseArea or TapHandler is disabled";
        if (meetsIdle_)
            return "did not get the click: a MouseArea with no handler lies over it";
        return released_ && !released_->fired() ? obstacle() : QString();
    }

private:
    QString obstacle() const {
        if (!item_)
            return {};
        if (!item_->isEnabled() || !item_->isVisible())
            return disabledByFocusPhrase;
        const ElementPtr blocker = quickToolkit().blockerOf(topItemOf(item_));
        return blocker && !screen::isPopup(*blocker) ? blockedByFocusPhrase(screen::describeBlocker(*blocker))
                                                     : QString();
    }

    QPointer<QQuickItem> item_;
    bool meetsDisabled_;
    bool meetsIdle_;
    std::optional<SignalWatch> released_;
};

} // namespace

std::shared_ptr<PressWatch> watchPressOn(QQuickItem* item, QPointF scenePoint) {
    return std::make_shared<ItemPressWatch>(item, scenePoint);
}

bool reactsToClicks(const QQuickItem* item) {
    if (isA(item, "QQuickAbstractButton") &&
        (flagOf(item, "checkable") || isHandled(item, "clicked") || isHandled(item, "pressed") ||
         isHandled(item, "released") || objectOf(item, "action")))
        return true;
    return clickHandlerOf(item) == ClickHandler::Enabled ||
           std::ranges::any_of(item->childItems(), reactsToClicks);
}

} // namespace reprise::probe::quick
