#include "engine/repair/options.h"

namespace reprise {
namespace {

constexpr std::size_t mostOptions = 4;

std::optional<std::string> nameIn(const Aim& aim) {
    const auto* target = std::get_if<Target>(&aim);
    if (!target || !target->name)
        return std::nullopt;
    return lowered(fingerprintSpelling(*target->name));
}

/// A test with no fingerprints still tells of some elements that were there beside the lost one.
bool isNamedByTest(const Candidate& candidate, const std::vector<Entry>& entries) {
    const auto name = nameIn(candidate.retarget.after);
    if (!name || candidate.likeness.isNew || candidate.likeness.rank() > 1)
        return false;
    const std::optional<Role> role = std::get<Target>(candidate.retarget.after).role;
    return std::ranges::any_of(entries, [&](const Entry& entry) {
        const Target* target = entry.step.target();
        return target && nameIn(*target) == name && (!target->role || target->role == role);
    });
}

/// Two targets may be two ways to name one element, but not if they give it different names.
bool isTaken(const Candidate& candidate, const std::vector<Decision>& earlier) {
    const auto name = nameIn(candidate.retarget.before);
    return candidate.likeness.rank() < 2 && std::ranges::any_of(earlier, [&](const Decision& decision) {
               const auto other = nameIn(decision.choice().retarget.before);
               return decision.choice().identity == candidate.identity && name && other && name != other;
           });
}

} // namespace

void setOptions(Decision& decision, std::vector<ReachableCandidate> found, const std::vector<Entry>& entries,
                const std::vector<Decision>& earlier) {
    std::erase_if(found, [&](const Candidate& candidate) {
        return isNamedByTest(candidate, entries) || isTaken(candidate, earlier);
    });
    std::ranges::stable_sort(found, [](const Candidate& left, const Candidate& right) {
        return left.likeness.beats(right.likeness);
    });
    // Entering a value to see what comes of it is harmless. Pressing a button for that reason is not.
    if (found.empty() || (!found.front().likeness.convinces() && decision.use != AimUse::Field))
        return;
    const Similarity best = found.front().likeness;
    const bool triesEachRival = decision.use == AimUse::Field || decision.use == AimUse::Check;
    for (ReachableCandidate& candidate : found) {
        const bool isRival =
            triesEachRival ? candidate.likeness.rank() == best.rank() : !best.beats(candidate.likeness);
        if (isRival && decision.options.size() < mostOptions)
            decision.options.push_back(std::move(candidate));
        else if (candidate.likeness.isNew || isRival)
            decision.newcomers.push_back(candidate.identity);
    }
}

} // namespace reprise
