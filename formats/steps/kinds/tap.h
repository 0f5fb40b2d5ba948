#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Tap {
    static constexpr StepKind kind{"tap", "Touch target; hold ms is a long press."};

    Target target;
    std::optional<int> count;
    /// How long the finger stays down.
    std::optional<std::chrono::milliseconds> hold;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("count", self.count, {.about = "2 is a double tap", .least = 1, .most = 3});
        field("hold", self.hold, holdField);
    }

    int taps() const { return count.value_or(1); }

    std::string sentence() const {
        const std::string verb = taps() == 1 ? "Tap " : taps() == 2 ? "Double-tap " : "Triple-tap ";
        return verb + describeTarget(target) +
               (hold ? " and hold for " + std::to_string(hold->count()) + " ms" : "");
    }

    Call call() const {
        Call call = hold ? Call{"long_press", {hold->count()}} : Call{"tap"};
        if (taps() > 1)
            call.options["count"] = taps();
        return call;
    }

    bool operator==(const Tap&) const = default;
};

} // namespace reprise::steps
