#pragma once

#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Restart {
    static constexpr StepKind kind{"restart", "Quit a fresh app and start it again with the same home."};

    static void fields(auto& /*self*/, auto& /*field*/) {}

    std::string sentence() const { return "Restart the app"; }
    Call call() const { return {"restart"}; }

    bool operator==(const Restart&) const = default;
};

} // namespace reprise::steps
