#pragma once

#include "formats/model/check.h"
#include "formats/model/result.h"

/// What a proof has found. Steps count from 1, as they stand after any healing.
namespace reprise {

/// What the replay was compared with: the logged demonstration, or else another run.
BOOST_DEFINE_ENUM_CLASS(ProofBasis, Shown, Runs)

struct ProofSide {
    /// The lines of an outline that only this side has.
    Strings lines;
    /// A PNG file. Empty if there is none, as for an agent's step.
    std::string picture;

    static void fields(auto& self, auto& field) {
        field("lines", self.lines);
        field("picture", self.picture, unlessEmpty);
    }
    bool operator==(const ProofSide&) const = default;
};

/// The first step that replays differently.
struct ProofDifference {
    std::size_t step = 0;
    std::string sentence;
    ProofSide shown;
    ProofSide replayed;
    /// An HTML file with both sides.
    std::string page;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("sentence", self.sentence);
        field("shown", self.shown);
        field("replayed", self.replayed);
        field("page", self.page, unlessEmpty);
    }
    bool operator==(const ProofDifference&) const = default;
};

/// A step that has given way to the gesture as the person made it.
struct HealedStep {
    std::size_t step = 0;
    std::string was;
    Strings now;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("was", self.was);
        field("now", self.now);
    }
    bool operator==(const HealedStep&) const = default;
};

/// The test passes without it.
struct UnnoticedStep {
    std::size_t step = 0;
    std::string sentence;

    static void fields(auto& self, auto& field) {
        field("step", self.step);
        field("sentence", self.sentence);
    }
    bool operator==(const UnnoticedStep&) const = default;
};

struct ProposedCheck {
    /// What it is accepted by, from 1.
    std::size_t n = 0;
    /// The step that it would join.
    std::size_t step = 0;
    std::string sentence;
    Check check;
    bool accepted = false;

    static void fields(auto& self, auto& field) {
        field("n", self.n);
        field("step", self.step);
        field("sentence", self.sentence);
        field("check", self.check);
        field("accepted", self.accepted, unlessEmpty);
    }
    bool operator==(const ProposedCheck&) const = default;
};

struct Proof {
    /// It passes if the test is proved. Otherwise its message says what differs, and its details what to do.
    StepResult result;
    ProofBasis basis = ProofBasis::Shown;
    /// Nothing if it is proved, or if no step was run.
    std::optional<ProofDifference> difference;
    std::vector<HealedStep> healed;
    std::vector<UnnoticedStep> unnoticed;
    /// The steps that the time did not suffice to leave out.
    std::vector<std::size_t> untried;
    std::vector<ProposedCheck> proposals;
    /// How often the app was started.
    std::size_t runs = 0;

    static void fields(auto& self, auto& field) {
        field("proved", self.result.passed);
        field(flattened, self.result);
        field("basis", self.basis);
        field(flattened, self.difference);
        field("healed", self.healed, unlessEmpty);
        field("unnoticed", self.unnoticed);
        field("untried", self.untried, unlessEmpty);
        field("proposals", self.proposals);
        field("runs", self.runs);
    }
    bool operator==(const Proof&) const = default;
};

/// All but the verdict, for a terminal. Each line is indented, and ends with a line break.
std::string describeProof(const Proof& proof);

} // namespace reprise
