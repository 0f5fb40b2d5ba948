#include "recorder/capture/sights.h"

#include "recorder/runtime/context.h"
#include "recorder/ui/durable.h"
#include "recorder/ui/process_role.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"
#include "recorder/ui/waits.h"
#include <span>

namespace reprise::probe {
namespace {

bool isWindowRole(Role role) {
    return role == Role::Window || role == Role::Dialog;
}

bool mayBeWaitedFor(const CachedElement& seen) {
    if (seen.line.isEmpty())
        return false;
    if (seen.role == Role::Text)
        return seen.element->editable() && seen.element->editable()->isMultiLine();
    return isWindowRole(seen.role) || isViewRole(seen.role) || seen.role == Role::Label ||
           seen.role == Role::Button || seen.role == Role::StatusBar || seen.role == Role::Progress;
}

capture::Appearance appearanceOf(const Element& element) {
    const Role role = element.role();
    if (isWindowRole(role) || isViewRole(role))
        return {.shown = true, .hasRows = isViewRole(role) && !element.rows({1, 1}).empty()};
    return {.shown = true,
            .text = textToWaitFor(element).toStdString(),
            .disabled = role == Role::Button && element.is(ElementState::Disabled)};
}

/// It may match others too, since a wait tells them apart by their texts.
Target looseTargetOf(const Element& element) {
    Target target{.role = element.role()};
    if (element.role() == Role::Dialog)
        target.window = dialogByTitle(element).text();
    else if (!element.id().isEmpty())
        target.id = element.id().toStdString();
    else if (element.role() == Role::Window)
        target.className = element.className().toStdString();
    return target;
}

/// An element that takes the place of its like, as in a bar that the app builds anew, has not appeared.
void leaveOutRebuilt(std::vector<capture::SeenChange>& changes) {
    std::set<std::pair<Role, std::string>> gone;
    for (const capture::SeenChange& change : changes)
        if (!change.after.shown && !change.before.text.empty())
            gone.emplace(change.role, change.before.text);
    std::erase_if(changes, [&](const capture::SeenChange& change) {
        return !change.before.shown && gone.contains({change.role, change.after.text});
    });
}

} // namespace

void Sights::noteAppearance(Sight& sight, const capture::Appearance& now,
                            std::vector<capture::SeenChange>& changes) {
    if (now != sight.appearance)
        changes.push_back({sight.id, sight.role, std::exchange(sight.appearance, now), now});
}

Sights::Changes Sights::update(const ScreenState& screen) {
    Changes changes;
    std::set<Identity> windows;
    ++looks_;
    const auto& all = screen.windows();
    // The person opens and closes popups, a file dialog and its message boxes on the way to a step.
    const auto chooser = std::ranges::find_if(all, [](const CachedElement::Ptr& window) {
        return window->element->toolkit().describeFileChooser(*window->element).open;
    });
    for (const CachedElement::Ptr& window :
         std::span(chooser == all.end() ? all.begin() : chooser + 1, all.end())) {
        if (screen::isPopup(*window->element))
            continue;
        windows.insert(window->identity);
        const bool isNew = !windows_.contains(window->identity);
        window->each([&](const CachedElement& seen) {
            if (!mayBeWaitedFor(seen))
                return;
            Sight& sight = sights_[seen.identity];
            if (!sight.element || !sight.element->alive())
                sight = {capture::ElementId{++lastId_}, seen.element, seen.role};
            sight.lastSeenAt = looks_;
            if (std::exchange(sight.line, seen.line) == seen.line)
                return;
            sight.window = window->identity;
            sight.target = looseTargetOf(*seen.element);
            noteAppearance(sight, appearanceOf(*seen.element),
                           isNew && &seen != window.get() ? changes.withWindow : changes.own);
        });
    }
    for (auto& [identity, sight] : sights_) {
        if (sight.lastSeenAt == looks_)
            continue;
        sight.line.clear();
        noteAppearance(sight, {},
                       windows.contains(sight.window) || identity == sight.window ? changes.own
                                                                                  : changes.withWindow);
    }
    windows_ = std::move(windows);
    leaveOutRebuilt(changes.own);
    return changes;
}

std::vector<capture::SeenChange> Sights::update(const std::vector<capture::ElementId>& elements) {
    std::vector<capture::SeenChange> changes;
    for (auto& [identity, sight] : sights_) {
        if (!sight.appearance.shown || !std::ranges::binary_search(elements, sight.id) ||
            !sight.element->alive())
            continue;
        const std::size_t before = changes.size();
        noteAppearance(sight,
                       sight.element->whyHidden().isEmpty() ? appearanceOf(*sight.element)
                                                            : capture::Appearance(),
                       changes);
        if (changes.size() != before)
            sight.line.clear();
    }
    return changes;
}

const Sights::Sight* Sights::sightOf(capture::ElementId element) const {
    const auto found = std::ranges::find(sights_, element, [](const auto& entry) { return entry.second.id; });
    return found == sights_.end() ? nullptr : &found->second;
}

std::optional<Target> Sights::targetFor(const capture::FoundWait& found) const {
    using enum steps::WaitGoal;
    if (found.wait.until == Idle) {
        const ElementPtr own = context().processRole().hasMainWindow ? nullptr : screen::mainWindow();
        return Target::ofWindow((own ? durableWindow(*own) : WindowName{WindowKind::Main}).text());
    }
    const Sight* sight = sightOf(found.element);
    if (!sight)
        return std::nullopt;
    if (!found.wait.until || found.wait.until == Gone || isWindowRole(sight->role))
        return sight->target;
    Target target = durableTarget(sight->element, Naming::ToAct);
    const bool nameMayVary = target.name && target.name->find_first_of("0123456789") != std::string::npos;
    return target.isFragile() || nameMayVary ? std::nullopt : std::optional(std::move(target));
}

bool Sights::isPendingDialog(capture::ElementId element) const {
    const Sight* sight = sightOf(element);
    const ElementPtr dialog = screen::pendingDialog();
    return sight && dialog && sight->appearance.shown && sight->element->identity() == dialog->identity();
}

std::vector<capture::ElementId> Sights::dropGone() {
    std::vector<capture::ElementId> gone;
    std::erase_if(sights_, [&](const auto& entry) {
        const bool isGone = !entry.second.appearance.shown && !entry.second.element->alive();
        if (isGone)
            gone.push_back(entry.second.id);
        return isGone;
    });
    return gone;
}

} // namespace reprise::probe
