#include "engine/prove/healing.h"

#include "formats/steps/step_json.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

constexpr std::size_t mostHealingsTried = 4;

bool canBeInTest(const Step& step) {
    try {
        validated(step);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

/// The person's own gesture. For a `type` step of which the log has none, its text as keystrokes.
std::vector<Step> literalFormOf(const Entry& entry) {
    // The gesture knows nothing of a name that has been put into the step since, such as that of a unique
    // text.
    std::vector<Step> literal =
        placeholdersOf(Step{entry.step.action}).empty() ? entry.literal : std::vector<Step>();
    if (const auto* typing = entry.step.as<steps::Type>(); literal.empty() && typing && typing->text)
        literal = {{steps::Keys{typing->target, *typing->text + (typing->commits() ? "\n" : "")}}};
    std::ranges::for_each(literal, markIfFragile);
    return std::ranges::all_of(literal, canBeInTest) && !entry.step.optional ? literal : std::vector<Step>();
}

/// The likeliest first. A value that was entered in another way may show only later, but a click shows at
/// once.
std::vector<Healing> possibleHealings(const StepsToProve& steps, std::size_t differing) {
    std::vector<Healing> healings;
    bool isNearest = true;
    for (std::size_t at = differing + 1; at-- > 0 && healings.size() < mostHealingsTried;) {
        const Step& step = steps[at].entry.step;
        // Steps since the last screen share the blame.
        isNearest = isNearest && (at == differing || !steps[at].shown);
        std::vector<Step> literal = literalFormOf(steps[at].entry);
        if (!literal.empty() && (isNearest || step.is<steps::Type>() || step.is<steps::Select>()))
            healings.push_back({at, std::move(literal)});
    }
    return healings;
}

} // namespace

std::vector<Entry> healedEntries(const Entry& entry, const std::vector<Step>& literal) {
    std::vector<Entry> entries;
    entries.reserve(literal.size());
    for (const Step& step : literal)
        entries.push_back({.step = step,
                           .author = entry.author,
                           .groups = entry.groups,
                           .fingerprints = fingerprintsFor(step, entry.fingerprints)});
    if (includesRule(entry.step.waive, StrictRule::EarlierTimers))
        addRule(entries.front().step.waive, StrictRule::EarlierTimers);
    Entry& last = entries.back();
    last.step.checks = entry.step.checks;
    last.step.say = entry.step.say;
    last.leavesDialog = entry.leavesDialog;
    last.fingerprints = fingerprintsFor(last.step, entry.fingerprints);
    last.effects = entry.effects;
    last.screen = entry.screen;
    return entries;
}

StepsToProve withHealing(StepsToProve steps, const Healing& healing) {
    StepToProve& old = steps.at(healing.at);
    StepsToProve literal;
    for (Entry& entry : healedEntries(old.entry, healing.literal))
        literal.push_back({std::move(entry)});
    old.entry = literal.back().entry;
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(healing.at), literal.begin(), literal.end() - 1);
    return steps;
}

std::optional<Healing> findHealing(const StepsToProve& steps, const Mismatch& mismatch,
                                   const ProofBench& bench) {
    // What differs only sometimes would seem healed by chance.
    if (!mismatch.at || !mismatch.isSteady || mismatch.kind == Mismatch::Kind::NeedsTime ||
        mismatch.kind == Mismatch::Kind::ChangesLate)
        return std::nullopt;
    for (Healing& healing : possibleHealings(steps, *mismatch.at)) {
        bench.onProgress("Trying step " + std::to_string(healing.at + 1) + " as it was made");
        const std::size_t at = *mismatch.at + healing.literal.size() - 1;
        if (reachesShown(withHealing(steps, healing), at, mismatch.lines, bench))
            return std::move(healing);
    }
    return std::nullopt;
}

} // namespace reprise
