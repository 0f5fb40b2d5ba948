#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Expand {
    static constexpr StepKind kind{"expand", "Open or close a branch."};

    Target target;
    std::optional<bool> expanded;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("expanded", self.expanded, {.about = "Default true"});
    }

    bool opens() const { return expanded.value_or(true); }

    std::string sentence() const { return (opens() ? "Expand " : "Collapse ") + describeTarget(target); }
    Call call() const { return {opens() ? "expand" : "collapse"}; }

    bool operator==(const Expand&) const = default;
};

} // namespace reprise::steps
