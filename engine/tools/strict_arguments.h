#pragma once

#include "formats/model/app_error.h"

namespace reprise {

/// How a caller asks for the verdicts of a test file of version 2.
struct StrictArguments {
    bool strict = false;
    Strings allow;

    static void fields(auto& self, auto& field) {
        FieldSpec patterns = allowField;
        patterns.about = "";
        field("strict", self.strict, unlessEmpty);
        field("allow", self.allow, patterns);
    }
};

} // namespace reprise
