#pragma once

#include "formats/model/result.h"
#include "formats/steps/step.h"

namespace reprise {

/// The fields of a step that name what it acts on or looks at.
BOOST_DEFINE_ENUM_CLASS(AimField, Target, To, Path, Item, Button, Window)

/// A new value for one such field. An expected value never gets one.
struct Retarget {
    AimField field = AimField::Target;
    Aim before;
    Aim after;
    /// If set, it is the target of this check, from 0.
    std::optional<std::size_t> check;

    /// In the step, such as "/target", "/path" or "/checks/0/target".
    std::string pointer() const;
    /// For the step that it was made for.
    void applyTo(Step& step) const;
};

} // namespace reprise
