#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

enum class Modifier { Ctrl, Alt, Shift, Meta };

/// As steps spell it.
std::string modifierName(Modifier modifier);
/// Takes any case, and "Control" for "Ctrl". Throws Refusal.
Modifier modifierNamed(std::string_view name);

/// Throws Refusal unless this is a modifier, or one other key, such as "Space".
void requireHeldKey(const std::string& name);
/// Nothing for any other key.
std::optional<Modifier> modifierIfNamed(std::string_view name);

struct Chord {
    /// Each is a `modifierName`.
    std::vector<std::string> modifiers;
    /// One character, or a key's name as Qt spells it.
    std::string key;
};

/// Reads "Ctrl+S", or a sequence such as "Ctrl+K, Ctrl+C" or "Tab Tab Enter". Throws Refusal.
std::vector<Chord> parseKeys(std::string_view keys);

} // namespace reprise
