#pragma once

#include "engine/run/retarget.h"
#include "engine/run/step_runner.h"

/// What a lost target has probably become. The app must still be as the failed step left it.
namespace reprise {

/// What a step wants of an element, which decides what it takes to be sure of a successor.
enum class AimUse {
    /// A check looks at it.
    Check,
    /// It only leads to something that the step names too: a tab, a submenu, a column, or a view with a row.
    Way,
    /// It takes a value.
    Field,
    /// It does something, as a button or a menu entry does.
    Command,
};

/// What has become of a dialog's title or a section's caption that the test spells out. It may tell an
/// outcome, as "Saved" and "Not saved" do.
enum class CaptionChange { None, Extended, Reworded };

struct Candidate {
    Retarget retarget;
    Similarity likeness;
    /// As in wire::PossibleSuccessor.
    std::string identity;
    CaptionChange caption = CaptionChange::None;
};

/// What the app shows now in place of one aim of a step.
struct Candidates {
    /// The same for each step that has lost the same thing.
    std::string lost;
    AimUse use = AimUse::Command;
    /// The likeliest first.
    std::vector<Candidate> all;
    /// These three are as in wire::Successors.
    bool matches = false;
    std::optional<Similarity> hidden;
    std::vector<wire::PageSwitch> pages;
};

/// For the action or the check that has just failed. These two throw Refusal if the app refuses to look.
Candidates findCandidates(const Entry& entry, const StepOutcome& failure, StepRunner& steps);
/// For the targets of the action, or of this check, whether or not they are lost.
Candidates surveyTargets(const Entry& entry, std::optional<std::size_t> check, StepRunner& steps);

/// The one plain successor, as a hint in a failure, which stands without one.
std::optional<Aim> likelySuccessor(const Entry& entry, const StepOutcome& failure, StepRunner& steps);

/// The target of the action or of this check. Null if it has none.
const Target* targetOfPart(const Step& step, std::optional<std::size_t> check);
/// Whether the check has its expected value in its target, because it has nothing else to expect.
bool expectsItsName(const Check& check);

} // namespace reprise
