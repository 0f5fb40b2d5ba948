#include "recorder/quick/capture/swipes.h"

#include "recorder/quick/item_element.h"
#include "recorder/quick/view_parts.h"

#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

bool snapsOrIsPulled(const QQuickItem* view) {
    constexpr int strictlyEnforceRange = 2;
    return valueOf(view, "snapMode").toInt() != 0 ||
           valueOf(view, "highlightRangeMode").toInt() == strictlyEnforceRange ||
           valueOf(view, "verticalOvershoot").toReal() != 0 ||
           valueOf(view, "horizontalOvershoot").toReal() != 0;
}

/// Whether a swipe that starts on the item, or on anything in it, may never reach what is around it.
bool mayKeepSwipe(const QQuickItem* item) {
    if (!item || !item->isVisible() || isDecoration(item))
        return false;
    const bool slides =
        isA(item, "QQuickSwitch") || isA(item, "QQuickSwitchDelegate") || isA(item, "QQuickSwipeDelegate");
    const bool isPlainArea = isA(item, "QQuickMouseArea") && !flagOf(item, "preventStealing") &&
                             !objectOf(objectOf(item, "drag"), "target");
    const bool onlyScrollsDown =
        isA(item, "QQuickFlickable") && valueOf(item, "contentWidth").toReal() <= item->width();
    const bool givesWay = isA(item, "QQuickPane") || isPlainArea || onlyScrollsDown ||
                          (isA(item, "QQuickAbstractButton") && !slides);
    return (takesPresses(item) && !givesWay) || attachedTo(item, "QQuickMultiPointHandler") ||
           std::ranges::any_of(item->childItems(), mayKeepSwipe);
}

bool hasPartThatKeepsSwipe(const QQuickItem* item) {
    return item && std::ranges::any_of(item->childItems(), mayKeepSwipe);
}

} // namespace

capture::Grabber grabberIn(const QQuickWindow* window) {
    using enum capture::Grabber;
    QQuickItem* grabber = window->mouseGrabberItem();
    if (const QObject* popup = popupOf(grabber); isA(popup, "QQuickDrawer"))
        return flagOf(popup, "opened") ? OpenDrawer : ClosedDrawer;
    if (isA(grabber, "QQuickSwipeDelegate"))
        return SwipeDelegate;
    const bool isPathView = isA(grabber, "QQuickPathView");
    // A Tumbler is recorded by its value.
    if ((!isPathView && !isA(grabber, "QQuickFlickable")) ||
        isA(quickItemOf(*controlOf(grabber)), "QQuickTumbler"))
        return Other;
    if (isA(grabber->parentItem(), "QQuickSwipeView"))
        return flagOf(grabber, "dragging") ? SwipeView : ScrollView;
    return flagOf(grabber, "dragging") && (isPathView || snapsOrIsPulled(grabber)) ? SnappingView
                                                                                   : ScrollView;
}

std::optional<capture::Swiped> swipedIn(const QQuickWindow* window, FactReader& facts) {
    QQuickItem* grabber = window->mouseGrabberItem();
    if (!grabber)
        return std::nullopt;
    const auto swiped = [&](const ElementPtr& element, bool takesSwipeAnywhere) {
        const QSize size = grabber->size().toSize();
        return capture::Swiped{facts.factsOf(element), {size.width(), size.height()}, takesSwipeAnywhere};
    };
    const capture::Grabber kind = grabberIn(window);
    const bool isView = isA(grabber, "QQuickFlickable") || isA(grabber, "QQuickPathView");
    if (isView ? !flagOf(grabber, "dragging") : !grabber->keepMouseGrab())
        return std::nullopt;
    if (kind == capture::Grabber::ClosedDrawer)
        return swiped(elementFor(window->contentItem()), window->handle() != nullptr);
    if (kind == capture::Grabber::SwipeView)
        return swiped(elementFor(grabber->parentItem()), !mayKeepSwipe(itemOf(grabber, "currentItem")) &&
                                                             flagOf(grabber->parentItem(), "horizontal"));
    if (isView)
        return swiped(controlOf(grabber), false);
    const ElementPtr row = rowShownIn(grabber);
    return swiped(row ? row : elementFor(grabber), !hasPartThatKeepsSwipe(grabber));
}

} // namespace reprise::probe::quick
