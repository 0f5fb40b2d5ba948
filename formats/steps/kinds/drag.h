#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

BOOST_DEFINE_ENUM_CLASS(DropSide, Before, After)

struct Drag {
    static constexpr StepKind kind{"drag", "Drag target onto to, or by [x,y] pixels."};

    Target target;
    std::optional<Target> to;
    std::optional<DropSide> side;
    std::optional<Offset> by;
    std::optional<MouseButton> button;
    Strings modifiers;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("to", self.to);
        field("side", self.side, {.about = "Of the row to"});
        field("by", self.by, {.least = -100'000, .most = 100'000});
        field("button", self.button);
        field("modifiers", self.modifiers, modifiersField);
    }

    void validate() const {
        if (to.has_value() == by.has_value())
            throw badInput("'drag' needs either 'to', a target, or 'by', which is [x, y] in pixels.");
    }

    bool leansOnPosition() const { return by.has_value(); }

    std::string sentence() const {
        const std::string start = "Drag " + describeTarget(target);
        if (by)
            return start + " by [" + std::to_string(by->x) + ", " + std::to_string(by->y) + "]";
        return start + " " + (side ? nameOf(*side) : "to") + " " + describeTarget(to.value_or(Target()));
    }

    Call call() const {
        Call call = by ? Call{"drag_by", {by->x, by->y}} : Call{"drag_to", {to.value_or(Target())}};
        if (side)
            call.options["side"] = nameOf(*side);
        if (button)
            call.options["button"] = nameOf(*button);
        if (!modifiers.empty())
            call.options["modifiers"] = modifiers;
        return call;
    }

    bool operator==(const Drag&) const = default;
};

} // namespace reprise::steps
