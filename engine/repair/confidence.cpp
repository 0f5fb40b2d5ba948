#include "engine/repair/confidence.h"

namespace reprise {
namespace {

using EffectVerdict = StepEffects::Verdict;

Strings describeLikeness(const Similarity& likeness) {
    Strings clauses;
    if (likeness.name == NameLikeness::Same)
        clauses.emplace_back("same name");
    else if (likeness.name != NameLikeness::Unrelated)
        clauses.emplace_back("similar name");
    if (likeness.sameId)
        clauses.emplace_back("same id");
    if (likeness.sameHint)
        clauses.emplace_back("same placeholder or tooltip");
    if (likeness.samePlace)
        clauses.emplace_back("same place among its peers");
    return clauses;
}

class Judge {
public:
    Judge(const Decision& decision, const Findings& findings)
        : decision_(decision), findings_(findings), likeness_(decision.choice().likeness),
          evidence_(describeLikeness(likeness_)) {}

    Judgement run() {
        const Confidence confidence = weigh();
        return {confidence, std::move(evidence_)};
    }

private:
    Confidence weigh() {
        if (findings_.usedToTurnPage)
            return conclude(Confidence::Refused, "step " + std::to_string(*findings_.usedToTurnPage) +
                                                     " turned to another tab by itself when it was "
                                                     "recorded, and does not now");
        if (!findings_.equalRivals.empty())
            return conclude(Confidence::Unsure,
                            "the test passes just as well with " + joined(findings_.equalRivals, " or "));
        if (findings_.hasUntriedRivals && likeness_.rank() < 2)
            return conclude(Confidence::Unsure, "there were too many rivals to try them all");
        if (!findings_.beatenRivals.empty())
            evidence_.push_back("the test does worse with " + joined(findings_.beatenRivals, " or "));
        if (decision_.choice().caption == CaptionChange::Reworded)
            return conclude(Confidence::Unsure,
                            "a title that the test spells out has changed, and may tell of another outcome");
        switch (decision_.use) {
        case AimUse::Check:
            return ofCheckedElement();
        case AimUse::Way:
            return ofWay();
        case AimUse::Field:
            return ofField();
        case AimUse::Command:
            break;
        }
        return ofCommand();
    }

    Confidence conclude(Confidence confidence, std::string why) {
        evidence_.push_back(std::move(why));
        return confidence;
    }

    /// It may be another element that has always had this name.
    bool mayBeNamesake() const {
        const bool isElsewhere = !decision_.choice().path.empty();
        return !likeness_.sameId && (likeness_.hadNamesake || (likeness_.otherId && isElsewhere));
    }

    bool keepsName() const { return likeness_.name == NameLikeness::Same && !mayBeNamesake(); }

    /// "Name" may have gone, and "Company name" be new. That is unlikely if nothing else could be meant.
    bool isPlainlyReworded() const {
        return (likeness_.name == NameLikeness::Resembles || likeness_.sameHint) && likeness_.isNew &&
               (likeness_.samePlace || !findings_.hasNewcomers);
    }

    Confidence byOmission(const std::string& otherwise) {
        const std::optional<std::string> notice = findings_.noticeOfOmission();
        return notice ? conclude(Confidence::Sure, *notice) : conclude(Confidence::Unsure, otherwise);
    }

    Confidence ofCheckedElement() {
        if (decision_.choice().caption == CaptionChange::Extended && decision_.options.size() == 1 &&
            (keepsName() || likeness_.sameId || likeness_.samePlace))
            return conclude(Confidence::Sure, "the caption of its section has only got longer");
        if (keepsName() || likeness_.sameId)
            return Confidence::Sure;
        const bool isTied = decision_.options.size() > 1 &&
                            !decision_.options[0].likeness.beats(decision_.options[1].likeness);
        if (decision_.chosen > 0 || isTied)
            return conclude(Confidence::Unsure, "it was chosen only because it shows the expected value");
        if (mayBeNamesake())
            return conclude(Confidence::Unsure, "another element had this name already");
        if (decision_.isCheckedForContent)
            return conclude(Confidence::Sure, "it shows what the check expects");
        if (isPlainlyReworded())
            return Confidence::Sure;
        return conclude(Confidence::Unsure, "the check would hold of many elements");
    }

    Confidence ofWay() {
        if (likeness_.rank() > 0 || likeness_.samePlace)
            return conclude(Confidence::Sure, "what the test needs is found there");
        return conclude(Confidence::Unsure, "neither its name nor its place is the same");
    }

    Confidence ofField() {
        if (keepsName() || likeness_.sameId || isPlainlyReworded())
            return Confidence::Sure;
        if (findings_.effects && findings_.effects->echoesText)
            return conclude(Confidence::Sure, "its text shows where it did in the recording");
        return byOmission("no check and no recorded effect depends on what is entered there");
    }

    Confidence ofCommand() {
        const EffectVerdict verdict =
            findings_.effects ? findings_.effects->verdict() : EffectVerdict::Unknown;
        if (verdict == EffectVerdict::Same) {
            evidence_.emplace_back("it does what was recorded");
            const bool isKnown = likeness_.name == NameLikeness::Same;
            return findings_.laterDifference && !isKnown
                       ? conclude(Confidence::Unsure, "but " + *findings_.laterDifference)
                       : Confidence::Sure;
        }
        if (verdict == EffectVerdict::Unknown)
            return ofCommandWithoutEffects();
        // What it changes may have moved out of sight, or the app may show more than it did.
        if (keepsName() && (verdict == EffectVerdict::Partly || findings_.effects->extra.empty()))
            return Confidence::Sure;
        const bool isAnother = verdict == EffectVerdict::Different && findings_.hasRecordedValues &&
                               likeness_.name <= NameLikeness::SharesWords && !likeness_.sameId;
        return conclude(isAnother ? Confidence::Refused : Confidence::Unsure,
                        "it " + findings_.effects->describeDifference());
    }

    /// A check may hold after two different commands, so it takes a name as well.
    Confidence ofCommandWithoutEffects() {
        if (keepsName())
            return Confidence::Sure;
        if (findings_.laterDifference)
            return conclude(Confidence::Unsure, *findings_.laterDifference);
        const bool isNamedAlike = likeness_.name >= NameLikeness::Resembles ||
                                  (likeness_.name == NameLikeness::SharesWords && likeness_.samePlace);
        if (!isNamedAlike)
            return conclude(Confidence::Unsure,
                            "its name is another, and no recorded effect shows that it does the same");
        return byOmission(
            "no recorded effect, and no check of a text or a value, shows that it does the same");
    }

    const Decision& decision_;
    const Findings& findings_;
    const Similarity& likeness_;
    Strings evidence_;
};

} // namespace

Judgement judge(const Decision& decision, const Findings& findings) {
    return Judge(decision, findings).run();
}

} // namespace reprise
