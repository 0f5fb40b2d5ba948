#pragma once

#include "engine/run/retarget.h"
#include "formats/files/event.h"

#include <map>

#include <tuple>

namespace reprise {

/// A step of the test, or of a domain step's file.
struct StepAddress {
    /// Empty for the test itself.
    std::string file;
    std::size_t at = 0;

    bool operator==(const StepAddress&) const = default;
    bool operator<(const StepAddress& other) const {
        return std::tie(file, at) < std::tie(other.file, other.at);
    }
};

/// A new step that brings another page to the front.
struct Insertion {
    Step step;
    /// If set, it comes after the action, and takes over the checks from this one on. Otherwise it comes
    /// first.
    std::optional<std::size_t> check;
    /// A clause, such as "to reach button 'Send'".
    std::string purpose;
};

/// From the worst up. What is `Refused` is known to do something else, and is never applied.
BOOST_DEFINE_ENUM_CLASS(Confidence, Refused, Unsure, Sure)

struct Judgement {
    Confidence confidence = Confidence::Unsure;
    /// Clauses that speak for or against the change.
    Strings evidence;
};

struct Repair {
    StepAddress address;
    std::variant<Retarget, Insertion> change;
    /// The positions of the search's decisions that it follows from.
    std::vector<std::size_t> decisions;
    Judgement judgement;
};
using Repairs = std::vector<Repair>;

struct Proposal {
    /// Unless the result has passed, these are only the repairs up to the step that fails.
    Repairs repairs;
    /// The fingerprints that the proving run took, by file as in StepAddress.
    std::map<std::string, Fingerprints> fingerprints;
    /// It passed, or tells why the test cannot be repaired. Its step is numbered as before the repairs.
    RunResult result;

    /// The test passes with the repairs, and does not without.
    bool repairsTest() const { return result.passed && !repairs.empty(); }
    std::size_t countUnsure() const;
    /// Whether there is something to write, for a user who does or does not accept what is unsure.
    bool mayBeApplied(bool acceptsUnsure) const {
        return repairsTest() && (acceptsUnsure || countUnsure() == 0);
    }
};

/// A repair as replies show it.
struct RepairInfo {
    /// The step's number, from 1.
    std::size_t n = 0;
    /// A JSON Pointer into the step: what gets a new aim, or what the new step comes before.
    std::string pointer;
    std::optional<Aim> before;
    std::optional<Aim> after;
    std::optional<Step> inserted;
    std::string sentence;
    std::string file;
    Confidence confidence = Confidence::Unsure;
    Strings evidence;

    /// Such as "sure: same id; same place among its peers".
    std::string judgement() const { return nameOf(confidence) + ": " + joined(evidence, "; "); }

    static void fields(auto& self, auto& field) {
        field("n", self.n);
        field("field", self.pointer);
        field("before", self.before);
        field("after", self.after);
        field("inserted", self.inserted);
        field("sentence", self.sentence);
        field("file", self.file, unlessEmpty);
        field("confidence", self.confidence);
        field("evidence", self.evidence);
    }
};

std::string describeAim(const Aim& aim);
std::vector<RepairInfo> describeRepairs(const Proposal& proposal);

/// The step with its new aims, and with no step inserted.
Step retargeted(Step step, const Repairs& repairs, const StepAddress& address);
/// Those for this step, in the order in which they run.
std::vector<Insertion> insertionsAt(const Repairs& repairs, const StepAddress& address);

/// One of the steps that a repaired step has become.
struct StepPiece {
    Step step;
    bool isInserted = false;
    /// The position that its first check had in the whole step.
    std::size_t firstCheck = 0;
};
std::vector<StepPiece> repairedPieces(const Step& step, const Repairs& repairs, const StepAddress& address);

/// The entries of `file` with the proposal's repairs and fingerprints.
std::vector<Entry> repaired(const std::vector<Entry>& entries, const Proposal& proposal,
                            const std::string& file = {});
events::Rewritten repairEvent(const std::vector<Entry>& entries, const Proposal& proposal);

} // namespace reprise
