#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

/// A step that does nothing but its checks. Stored steps leave its `action` out. As a tool, and where a step
/// says "action":"expect", it has the fields of its first check.
struct Expect {
    static constexpr StepKind kind{"expect",
                                   "Check, retrying until timeout. With only target: that it is shown. "
                                   "It joins the last step."};

    static void fields(auto& /*self*/, auto& /*field*/) {}

    bool operator==(const Expect&) const = default;
};

} // namespace reprise::steps
