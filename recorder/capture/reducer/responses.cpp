#include "recorder/capture/reducer/responses.h"

namespace reprise::capture {

bool isPlainToggle(const PointerPressed& pressed) {
    const ElementFacts& element = pressed.element;
    const PointerTraits& traits = pressed.traits;
    const bool hitsBox = element.checkable && (traits.togglesAnywhere || pressed.part == Part::CheckBox);
    const bool staysChecked = element.checked && element.exclusive;
    return hitsBox && !staysChecked && !traits.isTristate && !traits.runsCommand;
}

bool dependsOnPoint(const PointerPressed& pressed) {
    using enum Role;
    constexpr std::array controls{Button, CheckBox, Radio, Text, Password, Spin,  Date, Combo, Row,
                                  Cell,   Header,   Tab,   Menu, MenuItem, Label, Link, Shape, Splitter};
    if (pressed.traits.isPaintedPart || pressed.traits.isTrayItem)
        return false;
    const Role role = pressed.element.role;
    return pressed.traits.isCanvas ||
           (!isViewRole(role) && std::ranges::find(controls, role) == controls.end());
}

DragResponse dragResponseOf(const PointerPressed& pressed) {
    using enum DragResponse;
    const PointerTraits& traits = pressed.traits;
    if (traits.isButton)
        return CancelsOutside;
    if (traits.togglesAnywhere && isPlainToggle(pressed))
        return None;
    if (pressed.element.role == Role::Tab)
        return traits.tabsMove ? Drags : None;
    const bool isPlainCell =
        pressed.element.role == Role::Cell && !traits.isCanvas && !traits.mayHaveHandlers;
    return isPlainCell ? DragsOutside : Drags;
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
