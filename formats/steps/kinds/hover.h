#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Hover {
    static constexpr StepKind kind{"hover", "Point at target."};

    Target target;
    Strings modifiers;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("modifiers", self.modifiers, modifiersField);
    }

    std::string sentence() const { return "Point at " + describeTarget(target); }
    Call call() const { return modifiers.empty() ? Call{"hover"} : Call{"hover", {modifiers}}; }

    bool operator==(const Hover&) const = default;
};

} // namespace reprise::steps
