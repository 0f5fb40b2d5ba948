#include "recorder/ui/controls.h"

#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/element_cache.h"
#include "recorder/ui/screen.h"
#include "recorder/ui/toolkit.h"

#include <QHash>
#include <QRegularExpression>

namespace reprise::probe {
namespace {

/// Without the numbers and paths, which differ from run to run.
QString steadyText(QString text) {
    static const QRegularExpression path(R"((?<!\w)/\S*/\S*)");
    static const QRegularExpression number(R"(\d+)");
    if (text.contains(u'/'))
        text.replace(path, "…");
    if (std::ranges::any_of(text, [](QChar each) { return each.isDigit(); }))
        text.replace(number, "#");
    return shortened(text, 80);
}

/// A context menu has no title, so its first entries tell it from others.
QString keyOfMenu(const QString& title, const Elements& entries) {
    return "menu " +
           quote(steadyText(title.isEmpty() ? namesOf(entries).mid(0, 2).join(", ") + ", …" : title));
}

QString keyOfWindow(const Element& window) {
    if (window.menu())
        return keyOfMenu(window.name(), window.menu()->entries());
    if (window.role() == Role::Dialog)
        return "dialog " + quote(steadyText(window.name().isEmpty() ? window.className() : window.name()));
    if (const ElementPtr main = screen::mainWindow();
        main && (main->identity() == window.identity() ||
                 (window.hasTellingClass() && window.className() == main->className())))
        return "main window";
    // A window's title mostly changes with its document.
    const bool goesByClass = window.hasTellingClass() || window.name().isEmpty();
    return enumText(window.role()) + u' ' +
           quote(steadyText(goesByClass ? window.className() : window.name()));
}

bool canBeUsed(const CachedElement& seen) {
    const Element& element = *seen.element;
    switch (seen.role) {
    case Role::Button:
    case Role::Calendar:
    case Role::CheckBox:
    case Role::Combo:
    case Role::Date:
    case Role::Link:
    case Role::List:
    case Role::Password:
    case Role::Radio:
    case Role::Shape:
    case Role::Slider:
    case Role::Spin:
    case Role::Tab:
    case Role::Table:
    case Role::Tree:
        return true;
    case Role::Text:
        return !element.is(ElementState::ReadOnly);
    case Role::Section:
        return element.checkable().has_value();
    case Role::Widget:
        // It paints itself, or is a scene of shapes.
        return !element.isWrapper() &&
               std::ranges::all_of(
                   seen.children, [](const CachedElement::Ptr& child) { return child->role == Role::Shape; });
    default:
        return false;
    }
}

class ControlLister {
public:
    ControlLister(const ElementPtr& window, const LeavesOut& leavesOut) : leavesOut_(leavesOut) {
        listed_.title = listed_.key = keyOfWindow(*window);
        const CachedElement::Ptr seen = context().elementCache().of(window, false);
        if (window->menu())
            addEntries(window->name(), window->menu()->entries(), {}, {window->name()}, false);
        if (!window->toolkit().describeFileChooser(*window).open)
            addChildren(*seen, {listed_.key});
    }

    WindowControls take() { return std::move(listed_); }

private:
    struct Place {
        QString key;
        ElementPtr scrollArea;
    };

    bool isLeftOut(const Element& element, const QStringList& menus = {}) const {
        return leavesOut_ && leavesOut_(element, menus);
    }

    QString numbered(const QString& key) {
        const int count = ++counts_[key];
        return count == 1 ? key : key + u' ' + QString::number(count);
    }

    static QString labelOf(const CachedElement& seen) {
        const QString label = seen.id().isEmpty() ? steadyText(seen.nameVariants().value(0)) : seen.id();
        return enumText(seen.role) + u' ' + quote(label.isEmpty() ? seen.element->className() : label);
    }

    void addChildren(const CachedElement& parent, const Place& place) {
        for (const CachedElement::Ptr& child : parent.children)
            add(*child, place);
    }

    void add(const CachedElement& seen, Place place) {
        const ElementPtr& element = seen.element;
        if (element->menuEntry() || seen.role == Role::Header || isLeftOut(*element))
            return;
        if (seen.role == Role::MenuBar && element->menu())
            addEntries("menu bar", element->menu()->entries(), {}, {}, false);
        if (canBeUsed(seen))
            listed_.controls.push_back(
                {element, seen.role, numbered(place.key + " / " + labelOf(seen)), {}, place.scrollArea});
        if (seen.role == Role::Label || seen.role == Role::Section)
            listed_.captions.push_back(element);
        if (seen.role == Role::Scroll)
            place.scrollArea = element;
        if (seen.role == Role::Tabs)
            return addPage(seen, place);
        if (seen.role == Role::Section || seen.role == Role::Dock || seen.role == Role::ToolBar ||
            isViewRole(seen.role))
            place.key += " / " + labelOf(seen);
        addChildren(seen, place);
    }

    /// The controls of one page must not be taken for their namesakes on another. Documents all have the
    /// same.
    void addPage(const CachedElement& tabs, const Place& place) {
        const QObject* holder = tabs.element->propertyHolder();
        const bool hasDocuments = holder && holder->property("tabsClosable").toBool();
        const QString current =
            hasDocuments ? QString() : steadyText(tabs.element->text().value_or(QString()));
        if (!current.isEmpty())
            listed_.title += " › " + current;
        for (const CachedElement::Ptr& child : tabs.children) {
            if (child->role != Role::Tab)
                add(*child, {place.key + " / page " + quote(current), place.scrollArea});
            else if (!hasDocuments)
                add(*child, place);
            else if (!isLeftOut(*child->element))
                listed_.controls.push_back(
                    {child->element, Role::Tab, numbered(place.key + " / document tab")});
        }
    }

    /// An entry has the same key whether its menu is open or closed.
    void addEntries(const QString& title, const Elements& entries, const QStringList& path,
                    const QStringList& menus, bool isClosed) {
        const QString menuKey = keyOfMenu(title, entries);
        QHash<QString, int> namesakes;
        for (const ElementPtr& entry : entries) {
            const QString name = entry->menuEntry() ? entry->name() : QString();
            if (name.isEmpty())
                continue;
            const int count = ++namesakes[steadyText(name)];
            if (isLeftOut(*entry, menus))
                continue;
            const QString key = menuKey + " / " + quote(steadyText(name)) +
                                (count == 1 ? QString() : u' ' + QString::number(count));
            listed_.controls.push_back(
                {entry, entry->role(), key, path + QStringList(name), nullptr, isClosed});
            if (path.size() < Menu::deepest)
                addEntries(name, entry->menuEntry()->entriesBelow(), path + QStringList(name),
                           menus + QStringList(name), true);
        }
    }

    const LeavesOut& leavesOut_;
    WindowControls listed_;
    QHash<QString, int> counts_;
};

} // namespace

bool ListedControl::leadsToMenu() const {
    return element->menuEntry() && element->menuEntry()->submenu();
}

WindowControls listControls(const ElementPtr& window, const LeavesOut& leavesOut) {
    return ControlLister(window, leavesOut).take();
}

Elements windowsThatTakeInput() {
    Elements windows = screen::windows();
    if (!windows.empty() && screen::isPopup(*windows.front()))
        return {windows.front()};
    std::erase_if(windows, [](const ElementPtr& window) { return window->blocker() != nullptr; });
    return windows;
}

} // namespace reprise::probe
