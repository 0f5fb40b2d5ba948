#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Press {
    static constexpr StepKind kind{"press", "Press keys in the front window or in target."};

    std::string keys;
    std::optional<Target> target;
    std::string window;

    static void fields(auto& self, auto& field) {
        field("keys", self.keys,
              {.about = R"(Such as "Ctrl+S" or "Tab, Enter")",
               .check = requireKeys,
               .use = TextUse::Identifier,
               .editable = true});
        field("target", self.target);
        field("window", self.window, frontWindowField);
    }

    static void requireKeys(const std::string& text) { parseKeys(withSampleValues(text)); }

    /// Whether the keys could spell a part of a password.
    bool typesCharacters() const {
        const auto isCharacter = [](const Chord& chord) {
            const bool hasName =
                chord.key.size() > 1 && std::isupper(static_cast<unsigned char>(chord.key.front()));
            return !hasName && std::ranges::all_of(chord.modifiers, [](const std::string& name) {
                return modifierNamed(name) == Modifier::Shift;
            });
        };
        return !keys.empty() &&
               (!placeholdersIn(keys).empty() || std::ranges::any_of(parseKeys(keys), isCharacter));
    }

    std::string sentence() const {
        return "Press " + (keys.empty() ? "keys" : keys) + (target ? " in " + describeTarget(*target) : "");
    }
    Call call() const { return {.method = "press", .arguments = {keys}, .window = window}; }

    bool operator==(const Press&) const = default;
};

} // namespace reprise::steps
