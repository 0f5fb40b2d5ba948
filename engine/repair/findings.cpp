#include "engine/repair/findings.h"

namespace reprise {
namespace {

/// The last step that acts before an inserted one, if it has lost the change of tab that the new step makes.
std::optional<std::size_t> stepThatTurnedPage(const Repair& repair, const Trial& trial) {
    const Insertion& insertion = std::get<Insertion>(repair.change);
    const Trial::Acted* last = nullptr;
    for (const Trial::Acted& acted : trial.actions)
        if (acted.address.file == repair.address.file &&
            acted.address.at < repair.address.at + (insertion.check ? 1 : 0))
            last = &acted;
    return last && last->effects.lacksTabChange ? std::optional(last->number) : std::nullopt;
}

/// The steps that follow one decision.
struct Uses {
    /// Those whose action does.
    std::set<StepAddress> actions;
    /// The ways in which they name the element now.
    std::vector<Target> targets;
    std::optional<std::size_t> usedToTurnPage;
};

Uses usesOf(std::size_t position, const Attempt& attempt, const TestOnApp& test) {
    const Decision& decision = attempt.search.decisions[position];
    Uses uses{decision.actions};
    const auto addTarget = [&](const Retarget& retarget) {
        if (const auto* target = std::get_if<Target>(&retarget.after))
            uses.targets.push_back(target->withoutPart());
    };
    addTarget(decision.choice().retarget);
    for (const Repair& repair : attempt.search.repairs) {
        if (std::ranges::find(repair.decisions, position) == repair.decisions.end())
            continue;
        if (const auto* retarget = std::get_if<Retarget>(&repair.change)) {
            addTarget(*retarget);
        } else if (const auto number = stepThatTurnedPage(repair, attempt.trial)) {
            // A step that selects a tab itself may now find it in front already.
            const Step& step = test.entries[*number - 1].step;
            if (!step.is<steps::Select>() && !(step.target() && step.target()->role == Role::Tab))
                uses.usedToTurnPage = number;
        }
    }
    return uses;
}

bool hasUntakenNewcomer(const Decision& decision, const std::vector<Decision>& all) {
    return std::ranges::any_of(decision.newcomers, [&](const std::string& identity) {
        return std::ranges::none_of(
            all, [&](const Decision& other) { return other.choice().identity == identity; });
    });
}

} // namespace

Findings findingsAbout(std::size_t decision, const Attempt& attempt, const TestOnApp& test) {
    const Uses uses = usesOf(decision, attempt, test);
    const std::vector<Decision>& decisions = attempt.search.decisions;
    Findings findings{.hasRecordedValues = test.options.caseValues.empty(),
                      .usedToTurnPage = uses.usedToTurnPage,
                      .hasNewcomers = hasUntakenNewcomer(decisions[decision], decisions)};
    for (const Trial::Acted& acted : attempt.trial.actions) {
        if (uses.actions.contains(acted.address)) {
            findings.hasRecordedValues = findings.hasRecordedValues && acted.address.file.empty();
            if (!findings.effects || acted.effects.verdict() > findings.effects->verdict())
                findings.effects = acted.effects;
        } else if (findings.effects && !findings.laterDifference && acted.effects.showsOtherData()) {
            findings.laterDifference =
                "step " + std::to_string(acted.number) + " " + acted.effects.describeDifference();
        }
    }
    findings.noticeOfOmission = [uses, &attempt, &test]() -> std::optional<std::string> {
        if (!attempt.passed() || uses.actions.empty())
            return std::nullopt;
        const Omission omission =
            runWithout(test, attempt.search.repairs, uses.actions, uses.targets, attempt.patience());
        if (omission.failedCheck)
            return "check " + *omission.failedCheck + " fails without it";
        if (omission.matchedEffects < attempt.trial.countMatchedEffects(uses.actions))
            return "later steps do what was recorded only with it";
        return std::nullopt;
    };
    return findings;
}

} // namespace reprise
