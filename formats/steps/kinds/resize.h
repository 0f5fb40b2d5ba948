#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Resize {
    static constexpr StepKind kind{"resize", "Resize a window, dock or column."};

    Target target;
    std::optional<int> width;
    std::optional<int> height;

    static void fields(auto& self, auto& field) {
        constexpr FieldSpec pixels{.least = 1, .most = 32'000};
        field("target", self.target);
        field("width", self.width, pixels);
        field("height", self.height, pixels);
    }

    void validate() const {
        if (!width && !height)
            throw badInput("'resize' needs 'width' or 'height'.");
    }

    std::string sentence() const {
        return "Make " + describeTarget(target) + (width ? " " + std::to_string(*width) + " wide" : "") +
               (height ? " " + std::to_string(*height) + " high" : "");
    }
    Call call() const { return {"resize", {width.value_or(0), height.value_or(0)}}; }

    bool operator==(const Resize&) const = default;
};

} // namespace reprise::steps
