#include "recorder/core/strings.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"
#include "recorder/tree/traits.h"
#include "recorder/tree/witness.h"

namespace reprise::probe::quick {
namespace {

ElementPtr openMenu() {
    for (const auto& window : QuickToolkit::instance().windows())
        if (window->role() == "menu")
            return window;
    return nullptr;
}

ElementPtr menuBar() {
    ElementPtr bar;
    for (const auto& window : screen::windows())
        walk(window, false, [&](const ElementPtr& element) {
            if (!bar && element->role() == "menubar" && &element->toolkit() == &QuickToolkit::instance())
                bar = element;
        });
    return bar;
}

ElementPtr entryIn(const Element& menu, const QString& text) {
    Elements found = menu.children(false);
    const bool exact =
        std::ranges::any_of(found, [&](const ElementPtr& entry) { return entry->name() == text; });
    std::erase_if(found, [&](const ElementPtr& entry) {
        return exact ? entry->name() != text : bareName(entry->name()) != bareName(text);
    });
    const QStringList names = menu.values().value_or(QStringList());
    if (found.empty())
        throw withChoices(notFound(menu.describe() + " has no entry " + quote(text),
                                   {"near: " + nearest(text, names).join(", ")}),
                          "menuitem", text, names);
    if (found.size() > 1)
        throw ambiguous(menu.describe() + " has several entries " + quote(text) +
                            ". Open it, and click a menuitem with 'nth'",
                        {});
    return found.front();
}

QObject* submenuOf(const Element& entry) {
    return objectOf(itemBehind(entry), entry.role() == "menu" ? "menu" : "subMenu");
}

Task<> follow(Job& job, QStringList path, bool alreadyOpening) {
    const Click plain;
    QPointer<QObject> opened;
    for (qsizetype level = 0; level < path.size(); ++level) {
        const bool last = level == path.size() - 1;
        ElementPtr menu;
        ElementPtr entry;
        co_await job.until([&] {
            menu = openMenu();
            menu = menu || level > 0 || alreadyOpening ? menu : menuBar();
            if (!menu || (level > 0 && popupOf(itemBehind(*menu)) != opened))
                throw notActionable("the menu that holds " + quote(path[level]) + " is not open");
            entry = entryIn(*menu, path[level]);
            if (!last && !submenuOf(*entry))
                throw notFound(entry->describe() + " has no submenu with " + quote(path[level + 1]));
            if (last && submenuOf(*entry))
                throw refused(entry->describe() + " only opens a menu. Add one of its entries to 'path': " +
                              entry->values().value_or(QStringList()).join(", "));
            entry->spot(std::nullopt);
        });
        witness(job, entry, "menuitem", menu->values().value_or(QStringList()));
        // One frame is enough, of the open menu.
        if (!last)
            job.camera = {};
        opened = submenuOf(*entry);
        co_await entry->click(job, plain, std::nullopt);
        co_await screen::awaitRest(job);
    }
}

} // namespace

bool QuickToolkit::showsMenus() {
    return openMenu() || menuBar();
}

Task<> QuickToolkit::chooseFromMenu(Job& job, QStringList path, bool alreadyOpening) {
    constexpr int deepestMenu = 8;
    std::optional<Failure> failure;
    try {
        co_await follow(job, path, alreadyOpening);
    } catch (Failure& thrown) {
        failure = std::move(thrown);
    }
    if (!failure)
        co_return;
    // Leave no menu of ours in the next step's way.
    for (int level = 0; job.delivered() && openMenu() && level < deepestMenu; ++level) {
        const std::function<void()> close = [menu = QPointer<QObject>(popupOf(itemBehind(*openMenu())))] {
            call(menu, "dismiss");
        };
        co_await job.finish(close);
    }
    throw Failure(*failure);
}

} // namespace reprise::probe::quick
