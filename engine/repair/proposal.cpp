#include "engine/repair/proposal.h"

namespace reprise {
namespace {

std::string describeAim(const Aim& aim) {
    return std::visit(Overloaded{[](const Target& target) { return describeTarget(target); },
                                 [](const std::string& text) { return inQuotes(text); },
                                 [](const Strings& path) { return inQuotes(describePath(path)); }},
                      aim);
}

} // namespace

std::vector<RepairInfo> describeRepairs(const Proposal& proposal) {
    std::vector<RepairInfo> list;
    for (const auto& [retarget, file, at] : proposal.repairs) {
        const std::string before = describeAim(retarget.before);
        const std::string after = describeAim(retarget.after);
        const std::string sentence = joined({before, before == after ? "has moved" : "is now " + after}, " ");
        list.push_back({at + 1, retarget.pointer(), retarget.before, retarget.after, sentence, file});
    }
    return list;
}

Step withRepairs(Step step, const std::vector<Repair>& repairs, const std::string& file, std::size_t at) {
    for (const auto& repair : repairs)
        if (repair.file == file && repair.at == at)
            repair.retarget.applyTo(step);
    return step;
}

std::vector<Entry> repaired(std::vector<Entry> entries, const Proposal& proposal, const std::string& file) {
    const auto taken = proposal.fingerprints.find(file);
    for (std::size_t at = 0; at < entries.size(); ++at) {
        Entry& entry = entries[at];
        entry.step = withRepairs(entry.step, proposal.repairs, file, at);
        if (taken != proposal.fingerprints.end())
            for (const auto& [key, fingerprints] : fingerprintsFor(entry.step, taken->second))
                entry.fingerprints[key] = fingerprints;
    }
    return entries;
}

events::Rewritten repairEvent(const std::vector<Entry>& entries, const Proposal& proposal) {
    Strings sentences;
    for (const auto& repair : describeRepairs(proposal))
        sentences.push_back(repair.sentence);
    return {0, entries.size(), repaired(entries, proposal), RewriteKind::Repaired,
            "repaired " + counted(sentences.size(), "target") + ": " + clipped(joined(sentences, "; "), 400)};
}

} // namespace reprise
