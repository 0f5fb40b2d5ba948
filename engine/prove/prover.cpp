#include "engine/prove/prover.h"

#include "engine/prove/mismatch_report.h"
#include "engine/prove/omissions.h"
#include "engine/prove/proposals.h"
#include "formats/base/text.h"
#include "formats/steps/base/sentence.h"

namespace reprise {
namespace {

constexpr std::size_t mostHealings = 20;

Strings sentencesOf(const std::vector<Step>& steps) {
    Strings sentences;
    std::ranges::transform(steps, std::back_inserter(sentences), describeStep);
    return sentences;
}

std::string stepNumbers(const std::vector<std::size_t>& numbers) {
    Strings spelt;
    for (const std::size_t number : numbers)
        spelt.push_back(std::to_string(number));
    return (numbers.size() == 1 ? "step " : "steps ") + clipped(joined(spelt, ", "), 80);
}

/// No screen would show that anyway.
bool onlyPlacesCaret(const Step& step) {
    return step.is<steps::Click>() && step.target() && step.target()->caret;
}

void noteStepsComparedTogether(Proof& proof, const StepsToProve& steps) {
    std::vector<std::size_t> numbers;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        if (!steps[at].shown)
            continue;
        const std::vector<std::size_t> acting = actingStepsComparedAt(steps, at);
        for (std::size_t each = 0; each + 1 < acting.size(); ++each)
            if (!onlyPlacesCaret(steps[acting[each]].entry.step))
                numbers.push_back(acting[each] + 1);
    }
    if (!numbers.empty())
        proof.result.notes.push_back("The effects of " + stepNumbers(numbers) +
                                     " were compared only together with those of a later step, which may "
                                     "have undone them. A check would make sure of them.");
}

void noteStepsAfterLastScreen(Proof& proof, const StepsToProve& steps) {
    std::vector<std::size_t> numbers;
    for (std::size_t at = steps.size(); at > 0 && !steps[at - 1].shown; --at)
        numbers.insert(numbers.begin(), at);
    if (!numbers.empty())
        proof.result.notes.push_back("The log does not have the effects of " + stepNumbers(numbers) +
                                     ". It is only proved that the replay gets through there.");
}

void addWhatIsUnnoticed(Proof& proof, const StepsToProve& steps, const Replays& replays,
                        const ProofOptions& options, const ProofBench& bench) {
    std::set<std::size_t> unchecked;
    for (const auto& [at, outcome] :
         leaveOutEachStep(entriesOf(steps), replays.durations(), options.budget, bench)) {
        const Step& step = steps[at].entry.step;
        if (outcome == OmissionOutcome::Unnoticed)
            proof.unnoticed.push_back({at + 1, describeStep(step)});
        if (outcome == OmissionOutcome::Untried)
            proof.untried.push_back(at + 1);
        // That a later step needs this one does not show that what it brings up is right.
        if (outcome == OmissionOutcome::Unnoticed ||
            (outcome != OmissionOutcome::CheckFails && step.checks.empty()))
            unchecked.insert(at);
    }
    if (!proof.untried.empty())
        proof.result.notes.push_back("There was no time to try the test without " +
                                     stepNumbers(proof.untried) +
                                     ". Give the proof a larger budget, with --budget SECONDS or `budget`.");
    if (options.hasOtherCases)
        return;
    for (const auto& [at, checks] : proposeChecks(steps, unchecked, replays, bench))
        for (const Check& check : checks)
            proof.proposals.push_back(
                {proof.proposals.size() + 1, at + 1, replaced(describeCheck(check), "\n", "\\n"), check});
}

void addHealing(ProofAndHealings& found, StepsToProve& steps, const Healing& healing) {
    for (HealedStep& earlier : found.proof.healed)
        earlier.step += earlier.step > healing.at + 1 ? healing.literal.size() - 1 : 0;
    found.proof.healed.push_back(
        {healing.at + 1, describeStep(steps[healing.at].entry.step), sentencesOf(healing.literal)});
    found.healings.push_back(healing);
    steps = withHealing(std::move(steps), healing);
}

/// With no mismatch, `replays` is left with those of the steps as they then stand.
std::optional<Mismatch> replayAndHeal(ProofAndHealings& found, StepsToProve& steps,
                                      std::optional<Replays>& replays, const ProofBench& bench) {
    std::optional<Mismatch> mismatch = replays.emplace(steps, bench).findMismatch();
    while (mismatch && found.proof.basis == ProofBasis::Shown && found.healings.size() < mostHealings) {
        const std::optional<Healing> healing = findHealing(steps, *mismatch, bench);
        if (!healing)
            break;
        std::optional<Mismatch> later = replays.emplace(withHealing(steps, *healing), bench).findMismatch();
        // The literal form may do one thing as shown, and another not.
        if (later && later->at < mismatch->at.value_or(0) + healing->literal.size())
            break;
        addHealing(found, steps, *healing);
        mismatch = std::move(later);
    }
    return mismatch;
}

} // namespace

ProofAndHealings prove(StepsToProve steps, const ProofOptions& options, ProofBench bench) {
    ProofAndHealings found;
    Proof& proof = found.proof;
    bench.run = [&proof, run = bench.run](const ProofRun& each) {
        ++proof.runs;
        return run(each);
    };
    const bool hasScreens =
        std::ranges::any_of(steps, [](const StepToProve& step) { return step.shown.has_value(); });
    if (hasScreens && !options.ignoresShown) {
        makeComparable(steps, bench.clock());
        noteStepsComparedTogether(proof, steps);
        noteStepsAfterLastScreen(proof, steps);
    } else {
        proof.basis = ProofBasis::Runs;
        proof.result.notes.push_back(std::string(hasScreens
                                                     ? "What was shown was ignored"
                                                     : "The log has no effects of a recording of this test") +
                                     ", so its runs were only compared with each other.");
        // If this run fails, so do the next, which report it.
        takeScreensFromRun(steps, bench);
    }
    if (options.hasOtherCases)
        proof.result.notes.emplace_back(
            "Only the first case was run, and no check is proposed for a test with cases.");

    std::optional<Replays> replays;
    if (const std::optional<Mismatch> mismatch = replayAndHeal(found, steps, replays, bench))
        reportMismatch(proof, *mismatch, steps, options.evidence);
    else if (replays && options.budget.count() > 0)
        addWhatIsUnnoticed(proof, steps, *replays, options, bench);
    if (proof.result.passed && isCancelled(bench.cancelled))
        proof.result.notes.emplace_back("It was stopped while it looked for missing checks.");
    return found;
}

events::Rewritten healingEvent(const std::vector<Entry>& entries, const Healing& healing) {
    return {healing.at, 1, healedEntries(entries.at(healing.at), healing.literal), RewriteKind::Healed,
            "healed step " + std::to_string(healing.at + 1) +
                " to: " + joined(sentencesOf(healing.literal), "; ")};
}

events::Rewritten acceptanceEvent(const std::vector<Entry>& entries,
                                  const std::vector<ProposedCheck>& accepted) {
    const auto [first, last] = std::ranges::minmax(accepted, {}, &ProposedCheck::step);
    const auto span = std::span(entries).subspan(first.step - 1, last.step - first.step + 1);
    events::Rewritten event{first.step - 1,
                            span.size(),
                            {span.begin(), span.end()},
                            RewriteKind::Checked,
                            "accepted " + counted(accepted.size(), "proposed check")};
    for (const ProposedCheck& proposal : accepted)
        event.entries[proposal.step - first.step].step.checks.push_back(proposal.check);
    return event;
}

std::vector<ProposedCheck> acceptProposals(Proof& proof, const std::vector<std::size_t>& numbers) {
    for (const std::size_t number : numbers)
        if (number < 1 || number > proof.proposals.size())
            throw badInput("there is no proposal " + std::to_string(number) + ": the proof has proposed " +
                           counted(proof.proposals.size(), "check") + ". None was added.");
    std::vector<ProposedCheck> accepted;
    for (ProposedCheck& proposal : proof.proposals)
        if ((numbers.empty() || std::ranges::count(numbers, proposal.n) > 0) &&
            !std::exchange(proposal.accepted, true))
            accepted.push_back(proposal);
    return accepted;
}

} // namespace reprise
