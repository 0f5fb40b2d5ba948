#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Restart {
    static constexpr StepKind kind{"restart", "Restart a fresh app in the same home."};

    static void fields(auto& /*self*/, auto& /*field*/) {}

    std::string sentence() const { return "Restart the app"; }
    Call call() const { return {"restart"}; }

    bool operator==(const Restart&) const = default;
};

} // namespace reprise::steps
