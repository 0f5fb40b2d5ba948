#include "recorder/capture/pointer_responses.h"

namespace reprise::probe {

bool isPlainToggle(const ToggleFacts& facts) {
    const bool staysOn = facts.isChecked && facts.isInGroup;
    return facts.isCheckable && !staysOn && !facts.isTristate;
}

capture::ClickResponse clickResponseOf(const Element& element, const PointerFacts& facts) {
    using enum capture::ClickResponse;
    if (facts.isPaintedPart)
        return SameAnywhere;
    if (facts.isCanvas)
        return DependsOnPoint;
    switch (element.role()) {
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
        if (facts.mayHaveHandlers)
            return None;
        break;
    default:
        break;
    }
    return facts.mayHaveHandlers || facts.isButton || element.rowCount() ? SameAnywhere : None;
}

capture::DragResponse dragResponseOf(const Element& element, const PointerFacts& facts) {
    using enum capture::DragResponse;
    if (facts.isButton)
        return CancelsOutside;
    if (facts.onlyToggles)
        return None;
    switch (element.role()) {
    case Role::SubWindow:
    case Role::Text:
        return None;
    case Role::Tab:
        return facts.tabsMove ? Drags : None;
    case Role::Shape:
    case Role::Splitter:
    case Role::Label:
    case Role::Header:
        return Drags;
    default:
        return facts.isCanvas || facts.mayHaveHandlers ? Drags : DragsOutside;
    }
}

} // namespace reprise::probe
