#include "engine/repair/step_effects.h"

namespace reprise {
namespace {

bool isTabChange(const EffectMark& mark) {
    return mark.content.empty();
}

std::size_t countSharedMarks(const EffectMarks& left, const EffectMarks& right) {
    return std::ranges::count_if(
        left, [&](const EffectMark& mark) { return std::ranges::find(right, mark) != right.end(); });
}

/// A file keeps the effects of a few steps with one target, and does not tell which is whose.
std::optional<EffectMarks> recordedMarks(const Entry& entry, const EffectMarks& seen) {
    if (!entry.effects.empty())
        return marksOf(entry.effects);
    const std::vector<Fingerprint> kept = fingerprintsAt(entry.fingerprints, effectsKey(entry.step));
    std::optional<EffectMarks> nearest;
    const auto distance = [&](const EffectMarks& marks) {
        return marks.size() - countSharedMarks(marks, seen) + seen.size() - countSharedMarks(seen, marks);
    };
    for (const Fingerprint& fingerprint : kept)
        if (EffectMarks marks = readMarks(fingerprint.effects.value_or(""));
            !nearest || distance(marks) < distance(*nearest))
            nearest = std::move(marks);
    const bool mayBeLeftOut = nearest && kept.size() >= mostFingerprintsPerKey && distance(*nearest) > 0;
    return mayBeLeftOut ? std::nullopt : nearest;
}

} // namespace

StepEffects::StepEffects(const Entry& recorded, const Strings& changed) : lines_(recorded.effects) {
    for (const std::string& line : changed)
        lines_.push_back(line.starts_with('-') ? line : line.substr(0, line.rfind(" [")));
    const EffectMarks seen = marksOf(changed);
    const std::optional<EffectMarks> known = recordedMarks(recorded, seen);
    if (!known)
        return;
    lacksTabChange = std::ranges::any_of(*known, isTabChange) && std::ranges::none_of(seen, isTabChange);
    extra = seen;
    for (const EffectMark& mark : *known) {
        const auto again = std::ranges::find(extra, mark);
        (again == extra.end() ? missing : matched).push_back(mark);
        if (again != extra.end())
            extra.erase(again);
    }
    const auto* typing = recorded.step.as<steps::Type>();
    const std::string typed = typing ? typing->text.value_or("") : "";
    echoesText = !typed.empty() && std::ranges::any_of(changed, [&](const std::string& line) {
        const std::optional<EffectMark> mark = markOf(line);
        const bool isDisplay = mark && (mark->shape.ends_with("label") || mark->shape.ends_with("row"));
        return isDisplay && std::ranges::find(matched, *mark) != matched.end() &&
               line.substr(0, line.rfind('"')).find(typed, line.find('"')) != std::string::npos;
    });
    for (EffectMarks* marks : {&matched, &missing, &extra})
        std::erase_if(*marks, isTabChange);
}

StepEffects::Verdict StepEffects::verdict() const {
    if (missing.empty() && extra.empty())
        return matched.empty() ? Verdict::Unknown : Verdict::Same;
    return matched.empty() && !missing.empty() ? Verdict::Different : Verdict::Partly;
}

bool StepEffects::showsOtherData() const {
    return std::ranges::any_of(missing, [&](const EffectMark& mark) {
        return (mark.shape.starts_with('~') || mark.shape == "+row") &&
               std::ranges::find(extra, mark.shape, &EffectMark::shape) != extra.end();
    });
}

std::string StepEffects::describeMarks(const EffectMarks& marks) const {
    constexpr std::size_t mostNamed = 2;
    Strings words;
    for (const EffectMark& mark : marks) {
        const auto line = std::ranges::find(lines_, std::optional(mark), markOf);
        if (words.size() < mostNamed)
            words.push_back(line == lines_.end() ? "another " + mark.shape.substr(1)
                                                 : "[" + clipped(*line, 100) + "]");
    }
    return joined(words, " and ") + (marks.size() > mostNamed ? " and more" : "");
}

std::string StepEffects::describeDifference() const {
    if (missing.empty())
        return "now also gives " + describeMarks(extra);
    if (extra.empty())
        return "gave " + describeMarks(missing) + " when it was recorded, and does not now";
    return "now gives " + describeMarks(extra) + ", where the recording has " + describeMarks(missing);
}

} // namespace reprise
