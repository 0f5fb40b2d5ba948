#pragma once

#include "formats/model/secret.h"
#include "formats/steps/base/kind.h"

namespace reprise::steps {

struct Login {
    static_assert(std::string_view(usersFileName) == ".reprise/users.json", "The help below names it.");
    static constexpr StepKind kind{"login", "Log in as an alias of .reprise/users.json.", false};

    std::string alias;

    static void fields(auto& self, auto& field) { field("alias", self.alias, identifierText); }

    std::string sentence() const { return "Log in as " + describeText(alias); }
    Call call() const { return {"login", {alias}}; }

    bool operator==(const Login&) const = default;
};

} // namespace reprise::steps
