#include "engine/repair/proposal.h"

namespace reprise {
namespace {

void describeChange(RepairInfo& info, const Retarget& retarget) {
    const std::string before = describeAim(retarget.before);
    const std::string after = describeAim(retarget.after);
    info.pointer = retarget.pointer();
    info.before = retarget.before;
    info.after = retarget.after;
    info.sentence = joined({before, before == after ? "has moved" : "is now " + after}, " ");
}

void describeChange(RepairInfo& info, const Insertion& insertion) {
    info.pointer = insertion.check ? "/checks/" + std::to_string(*insertion.check) : "";
    info.inserted = insertion.step;
    info.sentence = "new step: " + describeStep(insertion.step) + ", " + insertion.purpose;
}

/// What was recorded of a step stays the measure for later repairs, also when its target changes.
void keepEffectMarks(Entry& entry, const Entry& recorded) {
    if (const auto* marks = recorded.fingerprints.find(effectsKey(recorded.step)))
        entry.fingerprints[effectsKey(entry.step)] = *marks;
}

} // namespace

std::size_t Proposal::countUnsure() const {
    return std::ranges::count_if(
        repairs, [](const Repair& repair) { return repair.judgement.confidence != Confidence::Sure; });
}

std::string describeAim(const Aim& aim) {
    return std::visit(Overloaded{[](const Target& target) { return describeTarget(target); },
                                 [](const std::string& text) { return inQuotes(text); },
                                 [](const Strings& path) { return inQuotes(describePath(path)); }},
                      aim);
}

std::vector<RepairInfo> describeRepairs(const Proposal& proposal) {
    std::vector<RepairInfo> list;
    for (const Repair& repair : proposal.repairs) {
        RepairInfo info{.n = repair.address.at + 1,
                        .file = repair.address.file,
                        .confidence = repair.judgement.confidence,
                        .evidence = repair.judgement.evidence};
        std::visit([&](const auto& change) { describeChange(info, change); }, repair.change);
        list.push_back(std::move(info));
    }
    return list;
}

Step retargeted(Step step, const Repairs& repairs, const StepAddress& address) {
    for (const auto& repair : repairs)
        if (const auto* retarget = std::get_if<Retarget>(&repair.change);
            retarget && repair.address == address)
            retarget->applyTo(step);
    return step;
}

std::vector<Insertion> insertionsAt(const Repairs& repairs, const StepAddress& address) {
    std::vector<Insertion> insertions;
    for (const auto& repair : repairs)
        if (const auto* insertion = std::get_if<Insertion>(&repair.change);
            insertion && repair.address == address)
            insertions.push_back(*insertion);
    std::ranges::stable_sort(insertions, {}, &Insertion::check);
    return insertions;
}

std::vector<StepPiece> repairedPieces(const Step& step, const Repairs& repairs, const StepAddress& address) {
    std::vector<StepPiece> pieces{{retargeted(step, repairs, address)}};
    for (const Insertion& insertion : insertionsAt(repairs, address)) {
        StepPiece piece{insertion.step, true, insertion.check.value_or(0)};
        if (!insertion.check) {
            pieces.insert(pieces.end() - 1, std::move(piece));
            continue;
        }
        std::vector<Check>& checks = pieces.back().step.checks;
        const auto first =
            checks.begin() + static_cast<std::ptrdiff_t>(piece.firstCheck - pieces.back().firstCheck);
        piece.step.checks.assign(first, checks.end());
        checks.erase(first, checks.end());
        pieces.push_back(std::move(piece));
    }
    return pieces;
}

std::vector<Entry> repaired(const std::vector<Entry>& entries, const Proposal& proposal,
                            const std::string& file) {
    const auto taken = proposal.fingerprints.find(file);
    std::vector<Entry> all;
    for (std::size_t at = 0; at < entries.size(); ++at) {
        for (StepPiece& piece : repairedPieces(entries[at].step, proposal.repairs, {file, at})) {
            Entry& entry = all.emplace_back(entries[at]);
            entry.step = std::move(piece.step);
            if (piece.isInserted) {
                entry.effects.clear();
                entry.plugins.clear();
            } else {
                keepEffectMarks(entry, entries[at]);
            }
            if (taken != proposal.fingerprints.end())
                for (const auto& [key, fingerprints] : fingerprintsFor(entry.step, taken->second))
                    entry.fingerprints[key] = fingerprints;
        }
    }
    return all;
}

events::Rewritten repairEvent(const std::vector<Entry>& entries, const Proposal& proposal) {
    Strings sentences;
    for (const auto& repair : describeRepairs(proposal))
        sentences.push_back(repair.sentence);
    return {0, entries.size(), repaired(entries, proposal), RewriteKind::Repaired,
            "repaired " + counted(sentences.size(), "target") + ": " + clipped(joined(sentences, "; "), 400)};
}

} // namespace reprise
