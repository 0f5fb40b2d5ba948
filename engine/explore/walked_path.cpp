#include "engine/explore/walked_path.h"

#include "formats/reports/evidence.h"

namespace reprise {
namespace {

Strings& menuPathOf(Action& action) {
    auto* menu = std::get_if<steps::Menu>(&action);
    return menu ? menu->path : std::get<steps::ContextMenu>(action).path;
}

} // namespace

WalkedScreen screenOf(const wire::OfferedControls& offered) {
    WalkedScreen screen{offered.screen, offered.controls.front().role};
    // The pages of a wizard have one title.
    if (screen.role == Role::Dialog) {
        std::size_t digest = 0;
        for (const wire::OfferedControl& control : offered.controls)
            digest += control.peers == 0 ? std::hash<std::string>()(control.key) : 0;
        screen.key += " " + std::to_string(digest);
    }
    return screen;
}

void WalkedPath::push(Step step, const WalkedScreen& screen) {
    markIfFragile(step);
    way_.steps.push_back({{.step = std::move(step), .author = Actor::Runner}, screen});
}

void WalkedPath::add(const Move& move, const StepOutcome& outcome, const WalkedScreen& screen) {
    if (!outcome.delivered || whyNotDurable(outcome.step))
        return;
    // A step that has failed comes back without its text, which might have been a password.
    Step step = outcome.step;
    if (auto* typing = step.as<steps::Type>())
        typing->text = std::get<steps::Type>(move.action).text;
    if (auto* pressing = step.as<steps::Press>())
        pressing->keys = std::get<steps::Press>(move.action).keys;

    std::optional<OpenMenu> open =
        screen.role == Role::Popup ? std::exchange(openMenu_, std::nullopt) : std::nullopt;
    openMenu_.reset();
    const std::optional<Action> inMenu = step.is<steps::Menu>() ? move.action : move.asMenuStep;
    const auto* further = inMenu ? std::get_if<steps::Menu>(&*inMenu) : nullptr;
    if (open && further && !further->target)
        std::ranges::copy(further->path, std::back_inserter(menuPathOf(open->step.action)));
    else
        open.reset();

    const bool hasFailedByItself = !outcome.result.passed && evidence::appRespondsAfter(outcome.result);
    if (open && step.is<steps::Menu>()) {
        way_.steps.resize(open->firstStep);
        if (!hasFailedByItself)
            push(open->step, open->screen);
        return;
    }
    if (move.asMenuStep && !open) {
        open = OpenMenu{way_.steps.size(), screen, {*move.asMenuStep}};
        if (Target* target = open->step.target())
            *target = *step.target();
    }
    for (Step& each : hasFailedByItself ? literalStepsFor(step) : std::vector{step})
        push(std::move(each), screen);
    openMenu_ = std::move(open);
}

std::vector<std::size_t> directRoute(const std::vector<WalkedStep>& steps, std::size_t kept,
                                     std::size_t end) {
    std::vector<std::size_t> route;
    for (std::size_t at = 0; at <= end; ++at) {
        const std::string& screen = steps[at].screen.key;
        if (!screen.empty() && at > kept)
            route.erase(std::ranges::find(route.begin() + static_cast<std::ptrdiff_t>(kept), route.end(),
                                          screen, [&](std::size_t each) { return steps[each].screen.key; }),
                        route.end());
        if (at < end)
            route.push_back(at);
    }
    return route;
}

} // namespace reprise
