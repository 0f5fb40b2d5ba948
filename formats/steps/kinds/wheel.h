#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Wheel {
    static constexpr StepKind kind{"wheel", "Turn the wheel over target; positive notches are up."};

    Target target;
    int notches = 0;
    std::optional<bool> sideways;
    Strings modifiers;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("notches", self.notches, {.least = -1000, .most = 1000});
        field("sideways", self.sideways);
        field("modifiers", self.modifiers, modifiersField);
    }

    void validate() const {
        if (notches == 0)
            throw badInput(
                "'notches' is positive for a turn away from you, and negative for one towards you.");
    }

    std::string sentence() const {
        return "Turn the wheel by " + std::to_string(notches) + " over " + describeTarget(target) +
               (modifiers.empty() ? "" : " with " + joined(modifiers, "+"));
    }

    Call call() const {
        Call call{"wheel", {notches}};
        if (sideways)
            call.options["sideways"] = *sideways;
        if (!modifiers.empty())
            call.options["modifiers"] = modifiers;
        return call;
    }

    bool operator==(const Wheel&) const = default;
};

} // namespace reprise::steps
