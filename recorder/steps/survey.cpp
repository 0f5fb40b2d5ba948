#include "recorder/steps/survey.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/interruptions.h"
#include "recorder/steps/menus.h"
#include "recorder/steps/run_step.h"
#include "recorder/steps/selecting.h"
#include "recorder/ui/locate.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/seen_places.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {
namespace {

using wire::Nearness;

Nearness nearnessTo(const Target& target) {
    if (windowsNamed(target.windowName()).empty())
        return Nearness::HasNoSuchWindow;
    try {
        locate(target);
    } catch (const Failure& failure) {
        if (failure.remedy)
            return Nearness::CanScrollToIt;
        if (failure.reason != Reason::NotFound)
            return Nearness::HasItHidden;
    }
    return Nearness::HasTheWindow;
}

wire::Claim claimToTarget(const Target& target) {
    const Elements matches = matchesOf(target);
    if (matches.empty())
        return {.nearness = nearnessTo(target)};
    return {static_cast<int>(matches.size()), fitOfMatches(target, matches)};
}

wire::Claim claimToWindow(const std::string& window) {
    return {.matches = windowsNamed(WindowName::parse(window)).empty() ? 0 : 1};
}

/// An open menu goes before a menu bar, and a bar that has the whole path before one that has its start.
wire::Claim claimToMenu(const QStringList& path) {
    const auto hasStart = [&](const ElementPtr& menu) {
        return menu && !bestNamed(menu->menu()->entries(), path.front()).empty();
    };
    const auto isWanted = [&](const QStringList& other) {
        return std::ranges::equal(other, path, {}, bareName, bareName);
    };
    wire::Claim claim;
    for (Toolkit* toolkit : context().toolkits().all()) {
        if (hasStart(toolkit->openMenu()))
            return {.matches = 1, .fit = 2};
        const Elements bars = toolkit->menuBars();
        if (std::ranges::any_of(bars, hasStart))
            return {.matches = 1, .fit = std::ranges::any_of(toolkit->menuPaths(false), isWanted) ? 1 : 0};
        if (!bars.empty())
            claim.nearness = Nearness::HasTheWindow;
    }
    return claim;
}

/// A dialog that has the button goes first, and then one that asks something.
wire::Claim claimToDialog(const steps::Answer& answer) {
    const ElementPtr dialog = dialogToAnswer();
    if (!dialog)
        return {};
    if (std::ranges::count(windowsNamed(WindowName::parse(answer.window)), dialog->identity(),
                           &Element::identity) == 0)
        return {.nearness = Nearness::HasTheWindow};
    bool hasButton = answer.dismisses();
    walk(dialog, false, [&](const ElementPtr& element) {
        hasButton = hasButton ||
                    (element->role() == Role::Button && !bestNamed({element}, toQt(answer.button)).empty());
    });
    return {.matches = 1, .fit = (hasButton ? 2 : 0) + (screen::pendingDialog() ? 1 : 0)};
}

wire::Claim claimToStep(const Step& step) {
    if (const auto* select = step.as<steps::Select>())
        return claimToTarget(aimOf(*select).target);
    if (step.target())
        return claimToTarget(*step.target());
    if (const auto* menu = step.as<steps::Menu>())
        return claimToMenu(toQt(menu->path));
    if (const auto* answer = step.as<steps::Answer>())
        return claimToDialog(*answer);
    if (step.is<steps::ChooseFile>())
        return {.matches = screen::fileChooser() ? 1 : 0};
    if (const auto* press = step.as<steps::Press>())
        return claimToWindow(press->window);
    if (const auto* keys = step.as<steps::Keys>())
        return claimToWindow(keys->window);
    const Check* check = step.checks.empty() ? nullptr : &step.checks.front();
    return check && check->target ? claimToTarget(*check->target) : wire::Claim();
}

wire::KnownPlaces placesSeen(const Strings& watchedScopes) {
    SeenPlaces& seen = context().seenPlaces();
    seen.noteWindows();
    wire::KnownPlaces places{.titles = toStd(seen.titles())};
    std::ranges::copy_if(watchedScopes, std::back_inserter(places.scopes),
                         [&](const std::string& scope) { return seen.hasBeenScope(scope); });
    return places;
}

void describeChanges(Job& job) {
    const ScreenState now;
    const std::optional<ScreenState> before = std::exchange(context().processRole().surveyed, now);
    job.response.result.changed =
        toStd(summarise(now.changesSince(before.value_or(ScreenState::ofNothing())), &context().refs()));
    notifyScreen(job, wire::ScreenMoment::BetweenSteps, now);
}

} // namespace

Task<> handle(Job& job, const wire::Survey& survey) {
    const wire::RunStep& request = survey.request;
    const LanguageOfStep language(request);
    if (request.step.checks.empty())
        requireNoInterruption(request, request.step.action);
    else
        requireNoInterruption(request, request.step.checks.front());
    wire::Claim claim = survey.window ? claimToWindow(*survey.window) : claimToStep(request.step);
    claim.places = placesSeen(request.watchedScopes);
    job.response.reading = std::move(claim);
    addPendingDialog(job.response.result);
    if (job.request().describe)
        describeChanges(job);
    co_return;
}

} // namespace reprise::probe
