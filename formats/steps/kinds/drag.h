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
    /// The way to `by`, as distances from the start.
    std::vector<Offset> via;
    /// How long the pointer rests before it moves.
    std::optional<std::chrono::milliseconds> hold;

    static void fields(auto& self, auto& field) {
        FieldSpec path = offsetField;
        path.about = "Offsets on the way";
        path.optional = true;
        field("target", self.target);
        field("to", self.to);
        field("side", self.side, {.about = "Of the row to"});
        field("by", self.by, offsetField);
        field("button", self.button);
        field("modifiers", self.modifiers, modifiersField);
        field("via", self.via, path);
        field("hold", self.hold, holdField);
    }

    void validate() const {
        if (to.has_value() == by.has_value())
            throw badInput("'drag' needs either 'to', a target, or 'by', which is [x, y] in pixels.");
        if (!by && (!via.empty() || hold))
            throw badInput("'via' and 'hold' go only with 'by'.");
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
        if (by && (!via.empty() || hold)) {
            std::vector<Offset> path = via;
            path.push_back(*by);
            call = {"drag_along", {path}};
        }
        if (hold)
            call.options["hold_ms"] = hold->count();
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
