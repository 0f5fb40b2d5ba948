#include "engine/repair/trial.h"

#include "formats/base/pattern.h"

namespace reprise {
namespace {

/// Whichever button is pressed, its dialog goes, so a check of that says nothing about the button.
bool provesSomething(const Check& check) {
    return check.expectsShown() || !check.target || check.target->role != Role::Dialog;
}

/// A pattern such as ".+" or "\w+" only asks for some text.
bool namesWord(const std::string& pattern) {
    static const Pattern word(R"((?<!\\)\b\w{2,})");
    return word.find(pattern).has_value();
}

} // namespace

std::size_t Trial::countMatchedEffects(const std::set<StepAddress>& except) const {
    std::size_t count = 0;
    for (const Acted& acted : actions)
        count += except.contains(acted.address) ? 0 : acted.effects.matched.size();
    return count;
}

Trial runRepaired(const TestOnApp& test, const Repairs& repairs) {
    Trial trial;
    TestOnApp described = test;
    described.options.describe = true;
    std::size_t number = 0;
    std::optional<std::size_t> awaitsProof;
    trial.result = playThrough(described, [&](StepToPlay& step) {
        const Entry recorded = step.entry;
        if (step.address.file.empty())
            number = step.address.at + 1;
        step.entry.step = retargeted(recorded.step, repairs, step.address);
        if (step.entry.step != recorded.step)
            awaitsProof = number;
        StepOutcome outcome;
        for (const StepPiece& piece : repairedPieces(recorded.step, repairs, step.address)) {
            outcome = step.run(piece.step, std::nullopt);
            addFingerprints(trial.fingerprints[step.address.file], outcome.fingerprints);
            if (outcome.failedCheck)
                *outcome.failedCheck += piece.firstCheck;
            if (!outcome.result.passed)
                break;
            trial.longestStep = std::max(
                trial.longestStep, std::chrono::milliseconds(std::llround(outcome.result.ms.value_or(0))));
            if (!piece.isInserted && outcome.result.changed && !piece.step.isDomainStep())
                trial.actions.push_back({step.address, number, {recorded, *outcome.result.changed}});
            if (!outcome.result.skipped && std::ranges::any_of(piece.step.checks, provesSomething))
                awaitsProof.reset();
        }
        return outcome;
    });
    if (trial.result.passed && awaitsProof)
        trial.result =
            failedResult(Reason::Unproved, "no check follows step " + std::to_string(*awaitsProof) +
                                               ", the last that was repaired, so nothing shows "
                                               "that its successor is right. Add a check");
    return trial;
}

Omission runWithout(const TestOnApp& test, const Repairs& repairs, const std::set<StepAddress>& omitted,
                    const std::vector<Target>& own, std::chrono::milliseconds patience) {
    Omission omission;
    TestOnApp described = test;
    described.options.describe = true;
    const auto tells = [&](const Check& check) {
        return expectsContent(check) &&
               (!check.target || std::ranges::find(own, check.target->withoutPart()) == own.end());
    };
    bool hasOmitted = false;
    const RunResult result = playThrough(described, [&](StepToPlay& step) {
        const Entry recorded = step.entry;
        hasOmitted = hasOmitted || omitted.contains(step.address);
        for (StepPiece& piece : repairedPieces(recorded.step, repairs, step.address)) {
            const Step whole = hasOmitted ? withChecksLimited(piece.step, patience) : piece.step;
            piece.step.checks.clear();
            if (whole.acts() && (piece.isInserted || !omitted.contains(step.address))) {
                // A step may need what was left out. Only a check tells whether that matters.
                StepOutcome acted = step.run(piece.step, hasOmitted ? std::optional(patience) : std::nullopt);
                if (omission.failedCheck || (!acted.result.passed && !acted.result.hasLostTarget()))
                    return acted;
                if (acted.result.skipped)
                    break;
                if (!piece.isInserted && acted.result.changed && !whole.isDomainStep())
                    omission.matchedEffects += StepEffects(recorded, *acted.result.changed).matched.size();
            }
            for (std::size_t at = 0; at < whole.checks.size(); ++at) {
                const Step alone{
                    .checks = {whole.checks[at]}, .timeout = whole.timeout, .waive = whole.waive};
                StepOutcome checked = step.run(alone, std::nullopt);
                if (checked.result.passed || !hasOmitted || !tells(whole.checks[at]))
                    continue;
                omission.failedCheck = StepPlace{step.address.at, piece.firstCheck + at}.number();
                checked.failedCheck.reset();
                return checked;
            }
        }
        return StepOutcome();
    });
    // A run that has stopped for another reason says nothing about the effects after that.
    if (result.step && !omission.failedCheck)
        omission.matchedEffects = SIZE_MAX;
    return omission;
}

bool expectsContent(const Check& check) {
    if (!check.expectsShown())
        return false;
    const Target target = check.target.value_or(Target());
    const bool namesData = target.namesRow() || (target.name && target.role == Role::Row) ||
                           (target.name && target.role == Role::Label && !check.checksText());
    const bool hasText = (check.text && !check.text->empty()) || check.contains ||
                         (check.matches && namesWord(*check.matches));
    return namesData || hasText || check.file || check.picture || (check.values && !check.values->empty()) ||
           check.number || check.table || check.outline || (check.selection && !check.selection->empty());
}

} // namespace reprise
