#include "recorder/capture/reducer/responses.h"

namespace reprise::capture {

bool isPlainToggle(const PointerPressed& pressed) {
    const ElementFacts& element = pressed.element;
    const PointerTraits& traits = pressed.traits;
    const bool hitsBox = element.checkable && (traits.togglesAnywhere || pressed.part == Part::CheckBox);
    const bool staysChecked = element.checked && element.exclusive;
    return hitsBox && !staysChecked && !traits.isTristate && !traits.runsCommand;
}

ClickResponse clickResponseOf(const PointerPressed& pressed) {
    using enum ClickResponse;
    const PointerTraits& traits = pressed.traits;
    if (traits.isPaintedPart)
        return SameAnywhere;
    if (traits.isCanvas)
        return DependsOnPoint;
    switch (pressed.element.role) {
    case Role::Cell:
    case Role::Label:
    case Role::Header:
    case Role::Text:
    case Role::Shape:
    case Role::Splitter:
        return SameAnywhere;
    case Role::Widget:
    case Role::Scroll:
    case Role::Window:
    case Role::Section:
    case Role::Dialog:
    case Role::Popup:
    case Role::ToolBar:
    case Role::MenuBar:
    case Role::Tabs:
        // These hold other elements, and a handler would be on one of those.
        if (traits.mayHaveHandlers)
            return None;
        break;
    default:
        break;
    }
    return traits.mayHaveHandlers || traits.isButton || pressed.element.hasRows() ? SameAnywhere : None;
}

DragResponse dragResponseOf(const PointerPressed& pressed) {
    using enum DragResponse;
    const PointerTraits& traits = pressed.traits;
    if (traits.isButton)
        return CancelsOutside;
    if (traits.togglesAnywhere && isPlainToggle(pressed))
        return None;
    switch (pressed.element.role) {
    case Role::SubWindow:
    case Role::Text:
        return None;
    case Role::Tab:
        return traits.tabsMove ? Drags : None;
    case Role::Shape:
    case Role::Splitter:
    case Role::Label:
    case Role::Header:
        return Drags;
    default:
        return traits.isCanvas || traits.mayHaveHandlers ? Drags : DragsOutside;
    }
}

WheelResponse wheelResponseOf(const WheelTurned& turned) {
    if (turned.element.holdsValue() && turned.traits.stepsValue)
        return WheelResponse::ChangesValue;
    // With Ctrl the wheel usually zooms, even where it otherwise scrolls.
    return turned.traits.hasHandler || turned.pointer.held.ctrl ? WheelResponse::Custom
                                                                : WheelResponse::Scrolls;
}

std::optional<Destination> destinationOf(Role dragged, const std::optional<Landing>& landing) {
    if (!landing)
        return std::nullopt;
    // A drop area of the same view has made way for the dragged row, so a replay would not find it there.
    if (landing->holdsDrag)
        return landing->inSameView ? std::nullopt : std::optional(landing->destination);
    // A drag from cell to cell selects or reorders.
    if (dragged == Role::Cell && landing->destination.element.role == Role::Cell)
        return landing->destination;
    return std::nullopt;
}

} // namespace reprise::capture
