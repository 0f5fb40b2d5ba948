#pragma once

#include "formats/base/enum_names.h"
#include "formats/model/fields.h"

#include <algorithm>

namespace reprise {

/// What version 2 of the test file demands of a step, beyond version 1. docs/verdicts.md tells each.
BOOST_DEFINE_ENUM_CLASS(StrictRule, Timers, EarlierTimers, SameMoment, Shown, Absence, HasText, DelegateText,
                        Sorted, ClickTaken, TypedValue, Selected, ErrorBox)

using StrictRules = std::vector<StrictRule>;

inline constexpr FieldSpec waiveField{.about = "Version 2 rules", .optional = true, .schemaName = "rule"};

inline bool includesRule(const StrictRules& rules, StrictRule rule) {
    return std::ranges::find(rules, rule) != rules.end();
}

inline void addRule(StrictRules& rules, StrictRule rule) {
    if (!includesRule(rules, rule))
        rules.push_back(rule);
}

/// The warning for what fails only under version 2.
inline std::string strictnessWarning(const std::string& failure) {
    return "version 2 would fail: " + failure;
}

/// How steps are judged.
struct Strictness {
    /// As in version 2 of the test file. Otherwise what only that version demands is a warning.
    bool strict = false;
    /// These neither fail nor warn.
    StrictRules waived;

    static void fields(auto& self, auto& field) {
        field("strict", self.strict, unlessEmpty);
        field("waived", self.waived, unlessEmpty);
    }

    bool waives(StrictRule rule) const { return includesRule(waived, rule); }
    bool enforces(StrictRule rule) const { return strict && !waives(rule); }
    bool warnsOf(StrictRule rule) const { return !strict && !waives(rule); }

    Strictness waiving(const StrictRules& more) const {
        Strictness result = *this;
        for (const StrictRule rule : more)
            addRule(result.waived, rule);
        return result;
    }
};

} // namespace reprise
