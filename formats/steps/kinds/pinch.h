#pragma once

#include "formats/steps/base/kind.h"

#include <cmath>

namespace reprise::steps {

struct Pinch {
    static constexpr StepKind kind{"pinch", "Two fingers; scale 2 zooms in."};
    static constexpr double leastScale = 0.05;
    static constexpr double mostScale = 20;

    Target target;
    /// The distance between the fingers at the end, over that at the start.
    double scale = 1;
    std::optional<int> degrees;
    /// How far the point between the fingers moves.
    std::optional<Offset> by;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("scale", self.scale);
        field("degrees", self.degrees, {.about = "Turns clockwise", .least = -720, .most = 720});
        field("by", self.by, offsetField);
    }

    void validate() const {
        if (scale < leastScale || scale > mostScale)
            throw badInput("'scale' is from 0.05 to 20. Above 1 the fingers spread, and below 1 they close.");
        if (scale == 1 && degrees.value_or(0) == 0 && by.value_or(Offset()) == Offset())
            throw badInput("a pinch with the 'scale' 1 does not move, unless it has 'degrees' or 'by'.");
    }

    bool leansOnPosition() const { return by.has_value(); }

    std::string sentence() const {
        return "Pinch " + describeTarget(target) + " to " + std::to_string(std::lround(scale * 100)) + "%" +
               (degrees ? " and turn it by " + std::to_string(*degrees) + " degrees" : "");
    }

    Call call() const {
        Call call{"pinch", {scale}};
        if (degrees)
            call.options["degrees"] = *degrees;
        if (by) {
            call.options["by_x"] = by->x;
            call.options["by_y"] = by->y;
        }
        return call;
    }

    bool operator==(const Pinch&) const = default;
};

} // namespace reprise::steps
