#pragma once

#include "engine/repair/proposal.h"
#include "formats/model/effects.h"

namespace reprise {

/// What one step has changed on screen in a run, beside what it changed when it was recorded.
struct StepEffects {
    /// From the worst up. With `Unknown` nothing telling was recorded, and nothing speaks against it now.
    enum class Verdict { Different, Partly, Unknown, Same };

    /// `changed` is as in StepResult.
    StepEffects(const Entry& recorded, const Strings& changed);

    Verdict verdict() const;
    /// Whether a text or a row now comes out otherwise, as opposed to not being in sight.
    bool showsOtherData() const;
    /// A predicate, such as `now also gives [~ label "Sent"]`.
    std::string describeDifference() const;

    EffectMarks matched;
    EffectMarks missing;
    EffectMarks extra;
    /// It used to bring another tab to the front, and does not now.
    bool lacksTabChange = false;
    /// A label or a row shows the text that it has typed, as one did in the recording.
    bool echoesText = false;

private:
    std::string describeMarks(const EffectMarks& marks) const;

    /// The lines behind the marks, as far as they are known.
    Strings lines_;
};

} // namespace reprise
