#pragma once

#include "formats/steps/step.h"

namespace reprise {

/// Steps for a dialog that only sometimes appears. They run whenever `when` is shown.
struct Handler {
    static constexpr int defaultTimes = 10;

    Target when;
    std::vector<Step> steps;
    std::optional<int> times;
    /// It comes from reprise.json, so the author of a test may not know of it. This is no field of a file.
    bool isOfProject = false;

    static void fields(auto& self, auto& field) {
        field("when", self.when, {.about = "The dialog, or any other element that gets in the way"});
        field("steps", self.steps, {.about = "They must make it go", .fewestItems = 1});
        static_assert(defaultTimes == 10, "The help below names it.");
        field("times", self.times,
              {.about = "How often it may fire in one test. Default 10", .least = 1, .most = 1000});
    }
    void validate() const;

    bool operator==(const Handler&) const = default;
};

} // namespace reprise
