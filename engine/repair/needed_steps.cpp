#include "engine/repair/needed_steps.h"

#include "engine/repair/step_effects.h"
#include "formats/base/line_diff.h"

namespace reprise {
namespace {

bool onlyLooks(const Step& step) {
    const Target* target = step.target();
    const bool turnsPage = (step.is<steps::Select>() || step.is<steps::Click>() || step.is<steps::Tap>()) &&
                           (target->role == Role::Tab || target->role == Role::Tabs);
    return !step.acts() || turnsPage || step.is<steps::Hover>() || step.is<steps::Scroll>() ||
           step.is<steps::Resize>() || step.is<steps::Wait>() || step.is<steps::Remember>() ||
           step.is<steps::Screenshot>() || step.is<steps::Expand>();
}

/// What it does is known only by what it shows.
bool isCommandStep(const Step& step) {
    if (const auto* click = step.as<steps::Click>())
        return !click->target.namesPart() && click->target.role != Role::CheckBox &&
               click->target.role != Role::Radio;
    return step.is<steps::Menu>() || step.is<steps::ContextMenu>() || step.is<steps::Press>() ||
           step.is<steps::Answer>() || step.is<steps::Close>();
}

/// The field is typed into again before anything could take its text.
bool isTypedOver(const std::vector<Entry>& entries, std::size_t at) {
    const auto* typing = entries[at].step.as<steps::Type>();
    if (!typing || typing->commits())
        return false;
    for (std::size_t next = at + 1; next < entries.size(); ++next) {
        const Step& step = entries[next].step;
        const auto* again = step.as<steps::Type>();
        if (again && again->target == typing->target)
            return true;
        if (again ? again->commits() : !onlyLooks(step))
            return false;
    }
    return false;
}

} // namespace

bool mayBeNeededUnseen(const std::vector<Entry>& entries, std::size_t at, const Strings& changed) {
    const Step& step = entries[at].step;
    if (onlyLooks(step) || isTypedOver(entries, at))
        return false;
    return !isCommandStep(step) || changed.empty() ||
           StepEffects(entries[at], changed).verdict() <= StepEffects::Verdict::Partly;
}

EndScreen::EndScreen(StepRunner& steps) {
    const AppResponse response = steps.request({wire::Snapshot{.maxBytes = 1'000'000}});
    const auto* outline = response.readingAs<wire::Outline>();
    for (const std::string& line : splitLines(outline ? outline->text : ""))
        lines_.emplace_back(replaced(line.substr(0, line.rfind(" [")), " focused", ""));
}

void EndScreen::ignoreDifferencesTo(const EndScreen& again) {
    isSteady_ = lines_.size() == again.lines_.size();
    for (std::size_t at = 0; isSteady_ && at < lines_.size(); ++at)
        if (lines_[at] != again.lines_[at])
            lines_[at].reset();
}

bool EndScreen::isShownBy(const EndScreen& other) const {
    return !isSteady_ || std::ranges::equal(lines_, other.lines_, [](const auto& own, const auto& others) {
        return !own || own == others;
    });
}

} // namespace reprise
