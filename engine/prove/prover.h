#pragma once

#include "engine/prove/healing.h"
#include "formats/reports/proof.h"

namespace reprise {

/// How long a proof may spend on leaving out steps, unless it is told otherwise.
inline constexpr std::chrono::seconds defaultProofBudget{30};

struct ProofOptions {
    /// With 0, no step is left out and no check is proposed.
    std::chrono::milliseconds budget = defaultProofBudget;
    /// Compares runs with each other, even if the log has the demonstration.
    bool ignoresShown = false;
    /// The steps run with the first of several cases, so no check of their effects would hold for the others.
    bool hasOtherCases = false;
    /// Where the pictures and the page of a difference go, less each file's ending.
    fs::path evidence;
};

struct ProofAndHealings {
    Proof proof;
    /// To be applied in this order. The proof is of the test with them.
    std::vector<Healing> healings;
};

/// Replays the steps in fresh apps, and compares what each does with what it did when it was shown.
ProofAndHealings prove(StepsToProve steps, const ProofOptions& options, ProofBench bench);

/// The events that bring the findings into a recording, each of which can be undone.
events::Rewritten healingEvent(const std::vector<Entry>& entries, const Healing& healing);
events::Rewritten acceptanceEvent(const std::vector<Entry>& entries,
                                  const std::vector<ProposedCheck>& accepted);

/// Marks as accepted those with these numbers, or with none all, and gives those that were not before. Throws
/// Refusal for a number that no proposal has.
std::vector<ProposedCheck> acceptProposals(Proof& proof, const std::vector<std::size_t>& numbers);

} // namespace reprise
