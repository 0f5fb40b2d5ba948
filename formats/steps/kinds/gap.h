#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Gap {
    static constexpr StepKind kind{
        "gap", "A gesture that could not be recorded. It fails on replay, until it is deleted or replaced.",
        false};

    std::string gesture;

    static void fields(auto& self, auto& field) { field("gesture", self.gesture, identifierText); }

    std::string sentence() const { return "Not recorded: " + gesture; }
    Call call() const { return {"fail", {sentence()}}; }

    bool operator==(const Gap&) const = default;
};

} // namespace reprise::steps
