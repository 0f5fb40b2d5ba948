#include "recorder/quick/capture/responses.h"

#include "recorder/quick/captions.h"
#include "recorder/quick/views/row.h"

#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

/// The item itself or its nearest ancestor that passes.
QQuickItem* closest(QQuickItem* item, const std::function<bool(QQuickItem*)>& passes) {
    while (item && !passes(item))
        item = item->parentItem();
    return item;
}

/// Whether the item, or one of its children, is a MouseArea that passes.
bool hasMouseArea(const QQuickItem* item, const std::function<bool(const QQuickItem*)>& passes) {
    const auto isSuchArea = [&](const QQuickItem* each) {
        return isA(each, "QQuickMouseArea") && passes(each);
    };
    return isSuchArea(item) || std::ranges::any_of(item->childItems(), isSuchArea);
}

bool isHovered(QQuickItem* item) {
    const auto holdsPointer = [](const QQuickItem* area) {
        return flagOf(area, "containsMouse") && flagOf(area, "hoverEnabled");
    };
    return hasMouseArea(item, holdsPointer) || flagOf(attachedTo(item, "QQuickHoverHandler"), "hovered") ||
           (isA(item, "QQuickAbstractButton") && flagOf(item, "hovered"));
}

bool handlesWheel(QQuickItem* item) {
    return attachedTo(item, "QQuickWheelHandler") ||
           hasMouseArea(item, [](const QQuickItem* area) { return isHandled(area, "wheel"); });
}

/// A long MouseArea with no text is a seek bar or a rating, and not a button.
bool isSeekBar(const QQuickItem* item) {
    return !isA(item, "QQuickAbstractButton") && !isA(item, "QQuickText") && textsIn(item).isEmpty() &&
           std::max(item->width(), item->height()) > 2 * std::min(item->width(), item->height());
}

/// A row or a cell may show a check box that is only a part of it.
bool togglesAnywhere(const Element& element) {
    if (element.role() != Role::Row)
        return element.role() != Role::Cell;
    const QModelIndex row = static_cast<const Row&>(element).index();
    return flagOf(QuickViewTable(quickItemOf(element)).delegateOf(row), "checkable");
}

/// Whether the press goes to a part of the element, or to something around it, which may ask where it was.
bool isCanvas(const Element& element, const QQuickItem* taker) {
    const QQuickItem* item = quickItemOf(element);
    if (element.role() == Role::Button)
        return isSeekBar(item);
    if (element.role() == Role::Label)
        return isA(taker, "QQuickMouseArea") || !element.children(false).empty();
    const bool isRowOrCell = element.role() == Role::Row || element.role() == Role::Cell;
    const QSize size = element.bounds().size();
    return isRowOrCell && taker && taker->width() * taker->height() < 0.8 * size.width() * size.height();
}

} // namespace

capture::PointerTraits pointerTraitsOf(const Element& element, const QQuickItem* taker) {
    const QQuickItem* item = quickItemOf(element);
    return {.isButton = element.identity().kind == Identity::Whole && isA(item, "QQuickAbstractButton"),
            .isCanvas = isCanvas(element, taker),
            .mayHaveHandlers = true,
            .togglesAnywhere = togglesAnywhere(element),
            // A box that sums up others is partly checked without being `tristate`.
            .isTristate = flagOf(item, "tristate") || element.is(ElementState::Mixed)};
}

capture::WheelTraits wheelTraitsOf(const Element& element) {
    QQuickItem* item = quickItemOf(element);
    return {.stepsValue = flagOf(item, "wheelEnabled"), .hasHandler = closest(item, handlesWheel) != nullptr};
}

bool isInButtonRow(const Element& element) {
    const auto isButtonBox = [](const QQuickItem* item) { return isA(item, "QQuickDialogButtonBox"); };
    return element.role() == Role::Button && closest(quickItemOf(element), isButtonBox);
}

ElementPtr hoveredRegionAround(const Element& element) {
    QQuickItem* region = closest(quickItemOf(element)->parentItem(), isHovered);
    if (!region)
        return nullptr;
    const ElementPtr row = rowShownIn(region);
    return row ? row : elementFor(region);
}

ElementPtr dropAreaAt(const QQuickWindow* window, QPointF point) {
    QQuickItem* area = frontmost(window->contentItem(), point, [](QQuickItem* item) {
        return isA(item, "QQuickDropArea") && flagOf(item, "containsDrag");
    });
    if (!area)
        return nullptr;
    const ElementPtr row = rowAround(area);
    return row ? row : elementFor(area);
}

} // namespace reprise::probe::quick
