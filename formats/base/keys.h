#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

struct Chord {
    /// Of Ctrl, Alt, Shift and Meta.
    std::vector<std::string> modifiers;
    /// One character, or a key's name as Qt spells it.
    std::string key;
};

/// Reads "Ctrl+S", or a sequence such as "Ctrl+K, Ctrl+C" or "Tab Tab Enter". Throws Refusal.
std::vector<Chord> parseKeys(std::string_view keys);

/// "ctrl" and "Control" give "Ctrl". Throws Refusal.
std::string modifierNamed(std::string_view name);

} // namespace reprise
