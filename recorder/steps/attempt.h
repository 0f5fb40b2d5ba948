#pragma once
#include "recorder/runtime/job.h"
#include "recorder/steps/lasting_effect.h"
#include "recorder/ui/refs.h"

namespace reprise::probe {

/// One try at a step's action.
struct Attempt {
    Job& job;
    const wire::RunStep& run;
    const Refs& refs;
    LastingEffect& effect;

    /// Finds the step's `target`. A `ref` is acted on through its durable target, so that what is recorded is
    /// what ran.
    ElementPtr locateTarget(const Target& target) const {
        return locateAndNote(target, job.amendments.target);
    }
    /// The same for the target that the step goes `to`.
    ElementPtr locateDestination(const Target& target) const {
        return locateAndNote(target, job.amendments.to);
    }

private:
    ElementPtr locateAndNote(const Target& given, std::optional<Target>& amendment) const;
};

std::optional<QPoint> pointOf(const Target& target);
/// Where a click reaches the element at the target's `point`, `caret` or `part`, or else anywhere.
WindowPoint clickablePlace(const Element& element, const Target& target);
Click clickWith(std::optional<MouseButton> button, const Strings& modifiers, int count = 1);

} // namespace reprise::probe
