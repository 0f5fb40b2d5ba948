#pragma once

#include "formats/steps/kind.h"

namespace reprise::steps {

struct Login {
    static constexpr StepKind kind{"login", "Log in as an alias of .reprise/users.json.", false};

    std::string alias;

    static void fields(auto& self, auto& field) { field("alias", self.alias, identifierText); }

    std::string sentence() const { return "Log in as " + describeText(alias); }
    Call call() const { return {"login", {alias}}; }

    bool operator==(const Login&) const = default;
};

} // namespace reprise::steps
