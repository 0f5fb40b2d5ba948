#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/links.h"
#include "recorder/quick/toolkit.h"
#include "recorder/quick/view_parts.h"

namespace reprise::probe::quick {
namespace {

/// The button or field that gets a press at this point, whatever text or picture lies over it.
const QQuickItem* controlTakingPress(QQuickWindow* window, QPointF point) {
    const QQuickItem* taker = frontmost(window->contentItem(), point, takesPresses);
    const bool isControl =
        isA(taker, "QQuickAbstractButton") || (isField(taker) && !isA(taker, "QQuickFlickable"));
    return isControl ? taker : nullptr;
}

/// Whether a person who points here cannot mean this item.
bool isNeverMeant(QQuickItem* item, const QQuickItem* pressedControl) {
    if (pressedControl && item != pressedControl && !pressedControl->isAncestorOf(item) &&
        !attachedTo(item, "QQuickPointerHandler"))
        return true;
    // The overlay holds popups, and also the dimmers behind them.
    if (isA(item, "QQuickOverlay") ||
        isA(item->parentItem(), "QQuickOverlay") != isA(item, "QQuickPopupItem"))
        return true;
    return isA(popupOf(topItemOf(item)), "QQuickToolTip") ||
           (!whyItemIsHidden(item).isEmpty() && !takesPresses(item));
}

/// A picture or a drop area lets a press through to what is behind it.
bool letsPressThrough(const Element& control, const QQuickItem* item) {
    const bool hasHandler = item->isEnabled() && attachedTo(item, "QQuickPointerHandler");
    return control.isWrapper() || (control.role() == Role::Widget && !hasHandler);
}

bool isBackdrop(const Element& element) {
    const Role role = element.role();
    return element.isWrapper() || role == Role::Window || role == Role::Dialog || role == Role::Section;
}

} // namespace

ElementPtr QuickToolkit::elementIn(QQuickWindow* window, QPointF point) const {
    const QQuickItem* pressedControl = controlTakingPress(window, point);
    ElementPtr receiver;
    ElementPtr firstSeen;
    frontmost(window->contentItem(), point, [&](QQuickItem* item) {
        if (isNeverMeant(item, pressedControl))
            return false;
        if (QQuickItem* decoration = decorationAround(item)) {
            receiver = isA(decoration, "QQuickHorizontalHeaderView") ? columnAt(decoration, point) : nullptr;
            return receiver || takesPresses(decoration);
        }
        const ElementPtr control = controlOf(item);
        const ElementPtr row = control->rowCount() && !control->choosable() ? rowAround(item) : nullptr;
        const ElementPtr link =
            control->role() == Role::Label ? linkAt(quickItemOf(*control), point) : nullptr;
        const ElementPtr element = link ? link : row ? row : control;
        if (!firstSeen && !control->isWrapper() && item->isEnabled())
            firstSeen = element;
        const bool letsThrough = row ? isA(item, "QQuickMouseArea") : letsPressThrough(*control, item);
        const bool stops = !letsThrough || takesPresses(item) || isOpaque(item);
        receiver = stops ? element : nullptr;
        return stops;
    });
    // If only a backdrop gets the press, the person means what they see in front of it.
    return firstSeen && (!receiver || isBackdrop(*receiver)) ? firstSeen : receiver;
}

} // namespace reprise::probe::quick
