#include "formats/reports/proof.h"

#include "formats/base/text.h"

namespace reprise {
namespace {

void addSide(Strings& lines, const std::string& title, const ProofSide& side) {
    if (side.lines.empty() && side.picture.empty())
        return;
    lines.push_back(title + ":" + (side.picture.empty() ? "" : " " + side.picture));
    for (const std::string& line : side.lines)
        lines.push_back("  " + line);
}

void addFailureOfProof(Strings& lines, const Proof& proof) {
    if (proof.difference)
        lines.push_back("step " + std::to_string(proof.difference->step) + ": " + proof.difference->sentence);
    lines.push_back(proof.result.message);
    if (proof.difference) {
        addSide(lines, proof.basis == ProofBasis::Shown ? "shown" : "first run", proof.difference->shown);
        addSide(lines, "replayed", proof.difference->replayed);
        if (!proof.difference->page.empty())
            lines.push_back("both sides: " + proof.difference->page);
    }
    lines.insert(lines.end(), proof.result.details.begin(), proof.result.details.end());
}

} // namespace

std::string describeProof(const Proof& proof) {
    Strings lines;
    for (const HealedStep& healed : proof.healed)
        lines.push_back("healed step " + std::to_string(healed.step) + ": " + healed.was +
                        "\n    is now: " + joined(healed.now, "; "));
    if (!proof.result.passed)
        addFailureOfProof(lines, proof);
    lines.insert(lines.end(), proof.result.notes.begin(), proof.result.notes.end());
    if (!proof.unnoticed.empty())
        lines.emplace_back("The test would pass without each of these steps:");
    for (const UnnoticedStep& unnoticed : proof.unnoticed)
        lines.push_back("  step " + std::to_string(unnoticed.step) + ": " + unnoticed.sentence);
    if (!proof.proposals.empty())
        lines.emplace_back("Proposed checks:");
    for (const ProposedCheck& proposal : proof.proposals)
        lines.push_back("  " + std::to_string(proposal.n) + ". after step " + std::to_string(proposal.step) +
                        ": " + proposal.sentence + (proposal.accepted ? " (accepted)" : ""));
    return lines.empty() ? "" : "  " + joined(lines, "\n  ") + "\n";
}

} // namespace reprise
