#pragma once

#include "engine/repair/search.h"
#include "engine/repair/step_effects.h"

namespace reprise {

/// What the runs of the repaired test have shown about one decision.
struct Findings {
    /// Of the step with that aim which comes nearest to its recording.
    std::optional<StepEffects> effects;
    /// False if the step may get other values than it was recorded with, as in a test with cases.
    bool hasRecordedValues = true;
    /// How a later step now shows other data than it did, if one does.
    std::optional<std::string> laterDifference;
    /// The number of a step that used to bring the page to the front by itself.
    std::optional<std::size_t> usedToTurnPage;
    /// The rivals with which the test does as well, and those with which it does worse.
    Strings equalRivals;
    Strings beatenRivals;
    bool hasUntriedRivals = false;
    /// There are other new elements that no other decision has taken.
    bool hasNewcomers = false;
    /// Says how the test notices when the action is left out, if it does. It costs a run, and is asked last.
    std::function<std::optional<std::string>()> noticeOfOmission = [] { return std::nullopt; };
};

/// How sure it is that the decision's choice is what the test meant, given that the test passes with it.
Judgement judge(const Decision& decision, const Findings& findings);

} // namespace reprise
