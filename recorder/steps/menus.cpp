#include "recorder/steps/menus.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/steps/clicking.h"
#include "recorder/steps/note_target.h"
#include "recorder/steps/settle.h"
#include "recorder/ui/fingerprints.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe {
namespace {

struct FoundEntry {
    ElementPtr menu;
    ElementPtr entry;
};

Failure noMenu(MenuStart start) {
    return start == MenuStart::OpeningMenu ? notActionable("the click opened no menu")
                                           : notFound("no menu bar is shown and no menu is open");
}

/// The open menu, or else the menu bars.
Elements topMenus(Toolkit& toolkit, MenuStart start) {
    if (const ElementPtr open = toolkit.openMenu())
        return {open};
    return start == MenuStart::OpeningMenu ? Elements() : toolkit.menuBars();
}

/// The toolkit of the front window comes first.
Toolkit& toolkitWithMenus(MenuStart start) {
    const ElementPtr front = screen::frontWindow();
    if (start == MenuStart::OpeningMenu && !(front && screen::isPopup(*front)))
        throw noMenu(start);
    std::vector<Toolkit*> toolkits = context().toolkits().all();
    std::stable_partition(toolkits.begin(), toolkits.end(),
                          [&](const Toolkit* each) { return front && each == &front->toolkit(); });
    for (Toolkit* toolkit : toolkits)
        if (!topMenus(*toolkit, start).empty())
            return *toolkit;
    throw noMenu(start);
}

/// The first of the menus that has such an entry wins.
FoundEntry findEntry(const Elements& menus, const QString& text) {
    const QString where = menus.front()->describe();
    QStringList names;
    for (const auto& menu : menus) {
        const Elements found = bestNamed(menu->menu()->entries(), text);
        if (found.size() > 1)
            throw ambiguous(where + " has several entries " + quote(text) +
                                ". Open it, and click a menuitem with 'nth'",
                            {});
        if (!found.empty())
            return {menu, found.front()};
        names += menu->values().value_or(QStringList());
    }
    throw withChoices(notFound(where + " has no entry " + quote(text), {nearestHint(text, names)}),
                      wire::ChoiceKind::MenuItem, text, names);
}

MenuEntry::Submenu submenuOf(const Element& entry) {
    return entry.menuEntry() ? entry.menuEntry()->submenu() : nullptr;
}

ElementPtr overflowButtonOf(const Element& entry) {
    return entry.menuEntry() ? entry.menuEntry()->overflowButton() : nullptr;
}

/// Every entry of a path but the last must open a submenu, and the last must not.
void requireFitsPath(const Element& entry, const QStringList& path, qsizetype level) {
    const bool isLast = level == path.size() - 1;
    if (!isLast && !submenuOf(entry))
        throw notFound(entry.describe() + " has no submenu with " + quote(path[level + 1]));
    if (isLast && submenuOf(entry))
        throw refused(entry.describe() + " only opens a menu. Add one of its entries to 'path': " +
                      entry.values().value_or(QStringList()).join(", "));
}

Task<> triggerEntry(Job& job, Toolkit& toolkit, const FoundEntry& found, const QString& text) {
    const MenuEntry* entry = found.entry->menuEntry();
    const std::unique_ptr<SignalWatch> triggered = entry ? entry->watchTrigger() : nullptr;
    co_await clickElement(job, *found.entry);
    co_await awaitTransition(job, toolkit);
    if (!triggered || triggered->fired())
        co_return;
    // A menu hides before it triggers, so one that has closed is proof too: the app's slot may not have
    // returned yet.
    if (const ElementPtr open = toolkit.openMenu();
        open && found.menu->alive() && open->identity() == found.menu->identity())
        throw notActionable("the entry " + quote(text) + " was clicked and did not trigger");
}

Task<> walkPath(Job& job, Toolkit& toolkit, const QStringList& path, MenuStart start) {
    MenuEntry::Submenu submenu;
    const auto menusAt = [&](qsizetype level) -> Elements {
        if (level == 0) {
            Elements menus = topMenus(toolkit, start);
            if (menus.empty())
                throw noMenu(start);
            return menus;
        }
        if (const ElementPtr open = submenu())
            return {open};
        throw notActionable("the menu that holds " + quote(path[level]) + " is not open");
    };
    for (qsizetype level = 0; level < path.size(); ++level) {
        FoundEntry found;
        std::function<void()> open;
        co_await job.until([&] {
            found = findEntry(menusAt(level), path[level]);
            requireFitsPath(*found.entry, path, level);
            open = found.entry->menuEntry() ? found.entry->menuEntry()->openFunction() : nullptr;
            if (!open && !overflowButtonOf(*found.entry))
                found.entry->clickablePoint(std::nullopt);
        });
        if (open) {
            // The menu that opens may be another toolkit's.
            const QStringList rest = path.mid(level + 1);
            co_await job.deliver(open);
            co_await chooseFromMenu(job, rest, MenuStart::OpeningMenu);
            co_return;
        }
        if (const ElementPtr more = overflowButtonOf(*found.entry)) {
            co_await openMenuOf(job, *more);
            co_await walkPath(job, toolkit, path, MenuStart::OpeningMenu);
            co_return;
        }
        noteTarget(job, found.entry, Role::MenuItem, found.menu->values().value_or(QStringList()));
        if (level == path.size() - 1) {
            co_await triggerEntry(job, toolkit, found, path[level]);
            co_return;
        }
        // A trace needs only one frame, of the last menu.
        job.frameSource = {};
        submenu = submenuOf(*found.entry);
        co_await clickElement(job, *found.entry);
        if (toolkit.hasTransitions())
            co_await awaitRest(job);
    }
}

/// Tells the host where else an entry of that name is, so that it can repair a step whose entry has moved.
void addOtherPaths(Failure& failure, Toolkit& toolkit, const QString& text, MenuStart start) {
    if (!failure.choices)
        return;
    for (const QStringList& path : toolkit.menuPaths(start == MenuStart::OpeningMenu))
        if (bareName(path.back()) == bareName(text))
            failure.choices->elsewhere.push_back(toStd(path));
}

Task<> dismissMenus(Job& job, Toolkit& toolkit) {
    const std::function<void()> dismiss = [&toolkit] {
        if (const ElementPtr open = toolkit.openMenu())
            open->menu()->dismiss();
    };
    for (int level = 0; toolkit.openMenu() && level < Menu::deepest; ++level)
        co_await job.finish(dismiss);
}

} // namespace

Task<> openMenuOf(Job& job, const Element& button) {
    const Pressable* pressable = button.pressable();
    if (pressable && pressable->overflow()) {
        co_await clickElement(job, button);
        co_return;
    }
    if (button.role() == Role::Tray) {
        const Click rightClick{Qt::RightButton};
        co_await clickPlainly(job, button, rightClick);
        co_return;
    }
    switch (pressable ? pressable->menuGesture() : Pressable::MenuGesture::Click) {
    case Pressable::MenuGesture::Click:
        co_await clickPlainly(job, button);
        break;
    case Pressable::MenuGesture::ClickArrow:
        co_await clickAt(job, button, [&] { return pressable->menuArrowPoint(); });
        break;
    case Pressable::MenuGesture::Hold:
        button.requireClickable();
        co_await job.deliver([&] { pressable->showMenu(); });
        break;
    }
}

Task<> chooseFromMenu(Job& job, const QStringList& path, MenuStart start) {
    Toolkit* toolkit = nullptr;
    co_await job.until([&] { toolkit = &toolkitWithMenus(start); });
    std::optional<Failure> failure;
    try {
        co_await walkPath(job, *toolkit, path, start);
    } catch (Failure& thrown) {
        failure = std::move(thrown);
    }
    if (!failure)
        co_return;
    addOtherPaths(*failure, *toolkit, path.back(), start);
    if (job.delivered())
        co_await dismissMenus(job, *toolkit);
    throw Failure(*failure);
}

} // namespace reprise::probe
