#include "recorder/capture/reducer/rules.h"

#include "formats/base/text.h"

#include <utility>

namespace reprise::capture {
namespace {

bool isRightClick(const steps::Click& click) {
    return click.mouseButton() == MouseButton::Right;
}

/// The drafted click, if it did nothing but open this menu.
std::optional<steps::Click> openerOf(const MenuOpened& opened, const State& state) {
    // A step that opens the menu by itself would lose the waiver.
    if (!state.draft.waive.empty())
        return std::nullopt;
    const auto* click = draftAs<steps::Click>(state);
    // A checkable button that opens a menu as it goes down never toggles.
    if (state.press && draftAs<steps::SetChecked>(state) && isDraftingOn(state, state.press->element))
        click = &state.press->click;
    if (click && (isRightClick(*click) ||
                  (opened.onPress && click->target.role == Role::Button && !click->target.point)))
        return *click;
    return std::nullopt;
}

/// Records the Escapes that close the menus which earlier steps leave open, but for the first `kept`.
void closeMenusAfter(Transition& now, std::size_t kept) {
    MenuState& menus = now.state.menus;
    if (kept >= menus.leftOpen.size())
        return;
    const std::size_t escapes = menus.leftOpen.size() - kept + (kept == 0 && menus.barKeepsKeyboard ? 1 : 0);
    menus.leftOpen.resize(kept);
    record(now, steps::Press{.keys = joined(Strings(escapes, escapeChord), " ")});
}

/// Closes the menus that earlier steps leave open and that are not open now. Gives how many stay open.
std::size_t closeOtherMenus(Transition& now, const std::vector<OpenMenu>& open) {
    const std::vector<MenuId>& leftOpen = now.state.menus.leftOpen;
    const auto firstOther = std::ranges::mismatch(leftOpen, open, {}, {}, &OpenMenu::id).in1;
    const auto shared = static_cast<std::size_t>(firstOther - leftOpen.begin());
    closeMenusAfter(now, shared);
    return shared;
}

} // namespace

Outcome apply(Transition& now, const MenuOpened& opened) {
    MenuState& menus = now.state.menus;
    menus.opener = opened.fromMenuBar ? std::nullopt : openerOf(opened, now.state);
    if (menus.opener)
        dropDraft(now);
    else if (!opened.fromMenuBar)
        // A recorded step has opened this menu, so a replay has it open too.
        menus = {.leftOpen = {opened.id}};
    return Outcome::PartOfChoice;
}

Outcome apply(Transition& now, const MenuEntryChosen& chosen) {
    Strings path;
    const std::size_t first = closeOtherMenus(now, chosen.menus);
    for (std::size_t level = first; level < chosen.menus.size(); ++level)
        if (!chosen.menus[level].entry.empty())
            path.push_back(chosen.menus[level].entry);
    path.push_back(chosen.entry);
    const std::optional<steps::Click> opener = std::exchange(now.state.menus, {}).opener;
    if (chosen.toolButton && path.size() == 1)
        return record(now, steps::Click{*chosen.toolButton});
    if (chosen.toolButton)
        return record(now, steps::Menu{{path.begin() + 1, path.end()}, chosen.toolButton});
    if (!opener)
        return record(
            now, steps::Menu{path, first < chosen.menus.size() ? chosen.menus[first].menuBar : std::nullopt});
    if (isRightClick(*opener))
        return record(now, steps::ContextMenu{opener->target, path});
    return record(now, steps::Menu{path, opener->target.withoutPlace()});
}

Outcome apply(Transition& now, const MenusClosed& closed) {
    if (closed.byItsContent) {
        now.state.menus = {};
        return Outcome::NothingNew;
    }
    const std::optional<steps::Click> opener = std::exchange(now.state.menus.opener, std::nullopt);
    // A right click selects what it lands on, whether or not an entry is then chosen.
    const bool keepsClick = opener && isRightClick(*opener);
    if (keepsClick) {
        record(now, *opener);
        record(now, steps::Press{.keys = escapeChord});
    }
    MenuState& menus = now.state.menus;
    const bool wereLeftOpen = !menus.leftOpen.empty();
    if (wereLeftOpen && closed.barHasKeyboard)
        menus.barHasKeyboard = std::exchange(menus.barKeepsKeyboard, false);
    closeMenusAfter(now, 0);
    return keepsClick || wereLeftOpen ? Outcome::Recorded : Outcome::MenuLeft;
}

Outcome apply(Transition& now, const MenuBarLeft& /*left*/) {
    if (!std::exchange(now.state.menus.barHasKeyboard, false))
        return Outcome::PartOfChoice;
    return record(now, steps::Press{.keys = escapeChord});
}

Outcome apply(Transition& now, const MenusInspected& inspected) {
    MenuState& menus = now.state.menus;
    for (std::size_t level = closeOtherMenus(now, inspected.menus); level < inspected.menus.size(); ++level) {
        const OpenMenu& menu = inspected.menus[level];
        if (const auto opener = std::exchange(menus.opener, std::nullopt))
            record(now, *opener);
        else if (!menu.entry.empty())
            record(now, steps::Click{.target = menu.entryTarget()});
        if (level == 0)
            menus.barKeepsKeyboard = menu.barKeepsKeyboard;
        menus.leftOpen.push_back(menu.id);
    }
    return Outcome::Recorded;
}

} // namespace reprise::capture
