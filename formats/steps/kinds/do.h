#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Do {
    static constexpr StepKind kind{"do", "A domain step, as `vocabulary` lists them.", false};

    std::string step;
    Parameters params;

    static void fields(auto& self, auto& field) {
        field("step", self.step, {.about = "Its name", .use = TextUse::Identifier});
        field("params", self.params, {.optional = true, .mayBePassword = true});
    }

    std::string sentence() const {
        return "Do " + step + (params.empty() ? "" : " with " + describeParameters(params));
    }
    Call call() const { return params.empty() ? Call{"perform", {step}} : Call{"perform", {step, params}}; }

    bool operator==(const Do&) const = default;
};

} // namespace reprise::steps
