#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

/// Its tool is the read with the same name, which gives the picture to the caller.
struct Screenshot {
    static constexpr StepKind kind{"screenshot", "Put a picture of the app or of target into the report.",
                                   false};

    std::optional<Target> target;
    std::optional<std::string> name;

    static void fields(auto& self, auto& field) {
        field("target", self.target);
        field("name", self.name, {.about = "A part of the file's name", .use = TextUse::Identifier});
    }

    std::string sentence() const {
        return "Take a screenshot" + (name ? " " + describeText(*name) : "") +
               (target ? " of " + describeTarget(*target) : "");
    }
    Call call() const { return name ? Call{"attach_screenshot", {*name}} : Call{"attach_screenshot"}; }

    bool operator==(const Screenshot&) const = default;
};

} // namespace reprise::steps
