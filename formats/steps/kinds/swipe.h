#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

BOOST_DEFINE_ENUM_CLASS(SwipeDirection, Left, Right, Up, Down)

struct Swipe {
    static constexpr StepKind kind{"swipe", "Swipe or flick, at speed px/s."};
    /// It turns a page and opens a drawer, and lets a list run on for a moment.
    static constexpr int usualSpeed = 1000;
    static constexpr int topSpeed = 20'000;
    static constexpr int mostFingers = 5;

    Target target;
    std::optional<SwipeDirection> direction;
    std::optional<Offset> by;
    /// The way to `by`, as distances from the start.
    std::vector<Offset> via;
    /// How long the finger rests before it moves.
    std::optional<std::chrono::milliseconds> hold;
    /// In pixels a second. With 0 the finger moves slowly, and stops before it lifts.
    std::optional<int> speed;
    std::optional<int> fingers;
    /// The left button takes the finger's place.
    bool mouse = false;

    static void fields(auto& self, auto& field) {
        FieldSpec path = offsetField;
        path.about = "Offsets on the way";
        path.optional = true;
        field("target", self.target);
        field("direction", self.direction);
        field("by", self.by, offsetField);
        field("via", self.via, path);
        field("hold", self.hold, holdField);
        field("speed", self.speed,
              {.about = "Pixels a second, 1000 by default; 0 stops before it lifts", .most = topSpeed});
        field("fingers", self.fingers, {.least = 1, .most = mostFingers});
        field("mouse", self.mouse, {.about = "With the left button, and not a finger", .optional = true});
    }

    void validate() const {
        if (direction.has_value() == by.has_value())
            throw badInput("'swipe' needs either 'direction', which is left, right, up or down, or 'by', "
                           "which is [x, y] in pixels.");
        if (!by && !via.empty())
            throw badInput("'via' goes only with 'by'.");
        if (by == Offset() && via.empty())
            throw badInput("a swipe by [0, 0] does not move. Use `tap`.");
        if (mouse && fingers.value_or(1) > 1)
            throw badInput("a swipe with the 'mouse' cannot have several 'fingers'.");
    }

    bool leansOnPosition() const { return by.has_value(); }

    std::string sentence() const {
        const Offset end = by.value_or(Offset());
        const std::string way = direction
                                    ? nameOf(*direction)
                                    : "by [" + std::to_string(end.x) + ", " + std::to_string(end.y) + "]";
        return "Swipe " + way + " on " + describeTarget(target) +
               (fingers.value_or(1) > 1 ? " with " + counted(fingers.value_or(1), "finger") : "");
    }

    Call call() const {
        const Offset end = by.value_or(Offset());
        std::vector<Offset> path = via;
        path.push_back(end);
        Call call = direction     ? Call{"swipe", {nameOf(*direction)}}
                    : via.empty() ? Call{"swipe_by", {end.x, end.y}}
                                  : Call{"swipe_along", {path}};
        if (speed)
            call.options["speed"] = *speed;
        if (hold)
            call.options["hold_ms"] = hold->count();
        if (fingers)
            call.options["fingers"] = *fingers;
        if (mouse)
            call.options["mouse"] = true;
        return call;
    }

    bool operator==(const Swipe&) const = default;
};

} // namespace reprise::steps
