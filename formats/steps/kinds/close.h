#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Close {
    static constexpr StepKind kind{"close", "Close a window, dialog, dock, MDI window or tab."};

    Target target;

    static void fields(auto& self, auto& field) { field("target", self.target); }

    std::string sentence() const { return "Close " + describeTarget(target); }
    Call call() const { return {"close"}; }

    bool operator==(const Close&) const = default;
};

} // namespace reprise::steps
