#pragma once

#include "recorder/capture/reducer/gesture.h"
#include "recorder/ui/element.h"

/// What a click or a drag can do to an element, by its role and by what its adapter knows.
namespace reprise::probe {

struct ToggleFacts {
    bool isCheckable = false;
    bool isChecked = false;
    /// Checking it unchecks the others of its group.
    bool isInGroup = false;
    bool isTristate = false;
};

/// Whether a click always switches it between checked and unchecked.
bool isPlainToggle(const ToggleFacts& facts);

struct PointerFacts {
    /// It is one of the toolkit's own buttons, and not merely used as one.
    bool isButton = false;
    /// It is a named part of something that the app paints.
    bool isPaintedPart = false;
    /// The app may do something different at each point of it.
    bool isCanvas = false;
    /// The app can attach pointer handlers to any element, as in QML. Otherwise a control does only what its
    /// class does.
    bool mayHaveHandlers = false;
    /// It does nothing but toggle, wherever it is pressed.
    bool onlyToggles = false;
    /// The toolkit lets a person drag tabs.
    bool tabsMove = false;
};

capture::ClickResponse clickResponseOf(const Element& element, const PointerFacts& facts);
capture::DragResponse dragResponseOf(const Element& element, const PointerFacts& facts);

} // namespace reprise::probe
