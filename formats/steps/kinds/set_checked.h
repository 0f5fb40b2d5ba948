#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct SetChecked {
    static constexpr StepKind kind{"check", "Set anything checkable."};

    Target target;
    std::optional<bool> checked;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("checked", self.checked, {.about = "Default true"});
    }

    bool turnsOn() const { return checked.value_or(true); }

    std::string sentence() const { return (turnsOn() ? "Turn on " : "Turn off ") + describeTarget(target); }
    Call call() const { return {turnsOn() ? "check" : "uncheck"}; }

    bool operator==(const SetChecked&) const = default;
};

} // namespace reprise::steps
