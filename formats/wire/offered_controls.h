#pragma once

#include "formats/model/controls.h"

#include <algorithm>

namespace reprise::wire {

/// Something that a person could use now.
struct OfferedControl {
    std::string key;
    /// Empty for an entry that opens no further menu.
    std::string ref;
    Role role = Role::Widget;
    std::vector<ElementState> states;
    /// Of an entry, from the menu bar or the open menu.
    Strings path;
    /// A combo's items, or the ends of the range of a spin box or a slider.
    Strings values;
    /// Of a widget or a shape that paints itself.
    std::optional<Rect> bounds;
    bool opensMenu = false;
    /// It is a button such as Cancel or Back.
    bool givesUp = false;
    /// It is a combo or a cell that can be typed into.
    bool takesText = false;
    /// How many rows, columns or shapes of the same view are offered with it.
    int peers = 0;

    static void fields(auto& self, auto& field) {
        field("key", self.key, opaqueText);
        field("ref", self.ref, opaqueText);
        field("role", self.role);
        field("states", self.states, unlessEmpty);
        field("path", self.path, unlessEmpty);
        field("values", self.values, unlessEmpty);
        field("bounds", self.bounds);
        field("opensMenu", self.opensMenu, unlessEmpty);
        field("givesUp", self.givesUp, unlessEmpty);
        field("takesText", self.takesText, unlessEmpty);
        field("peers", self.peers, unlessEmpty);
    }

    bool is(ElementState state) const { return std::ranges::find(states, state) != states.end(); }
};

} // namespace reprise::wire
