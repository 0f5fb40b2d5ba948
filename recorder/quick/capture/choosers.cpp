#include "recorder/quick/capture/choosers.h"

#include "recorder/capture/qt_input.h"
#include "recorder/quick/dialogs.h"
#include "recorder/quick/toolkit.h"
#include "recorder/quick/views/row.h"

#include <QUrl>

namespace reprise::probe::quick {
namespace {

/// Front first, and without those that are closing.
QObjectList openMenus() {
    QObjectList menus;
    for (const auto& window : quickToolkit().windows()) {
        const QQuickItem* body = quickItemOf(*window);
        QObject* popup = popupOf(body);
        if (window->role() == Role::Menu &&
            (flagOf(popup, "opened") || body->opacity() < 1 || flagOf(popup, "activeFocus")))
            menus << popup;
    }
    return menus;
}

/// The combo whose list this popup is, if any.
QQuickItem* comboOf(const QObject* popup) {
    QQuickItem* parent = itemOf(popup, "parent");
    return isA(parent, "QQuickComboBox") && objectOf(parent, "popup") == popup ? parent : nullptr;
}

bool isInMenuBar(const QQuickItem* entry) {
    return isA(entry, "QQuickMenuBarItem");
}

/// The entry of a menu or a menu bar that leads to this menu, if any.
QQuickItem* entryLeadingTo(const QObject* menu) {
    QQuickItem* parent = itemOf(menu, "parent");
    if (objectOf(parent, isInMenuBar(parent) ? "menu" : "subMenu") == menu)
        return parent;
    for (QObject* other : openMenus() + QObjectList{menu->parent()})
        for (QQuickItem* entry : isA(other, "QQuickMenu") ? entriesOf(other) : Items())
            if (objectOf(entry, "subMenu") == menu)
                return entry;
    return nullptr;
}

} // namespace

void QuickChoosers::pressedOutside(const Element& popup, const Element& pressed) {
    const QQuickItem* combo = comboOf(popupOf(quickItemOf(popup)));
    if (!combo && popup.role() != Role::Menu)
        recorder_.report(capture::PopupDismissed{});
    // A click on the combo itself closes its list in a replay too.
    else if (combo && combo != quickItemOf(pressed) && !fileDialog_)
        recorder_.report(capture::ComboListLeft{});
}

QString QuickChoosers::fileFilter() const {
    return textOf(objectOf(fileDialog_, "selectedNameFilter"), "name");
}

bool QuickChoosers::contains(const Element& element) {
    if (element.role() == Role::Menu)
        return true;
    const ElementPtr window = element.window();
    if (&window->toolkit() != &quickToolkit())
        return false;
    QObject* popup = popupOf(quickItemOf(*window));
    if (window->toolkit().describeFileChooser(*window).open && std::exchange(fileDialog_, popup) != popup)
        firstFilter_ = fileFilter();
    return popup && (fileDialog_ == popup || comboOf(popup) ||
                     (isA(popup, "QQuickMenu") && element.role() == Role::MenuItem));
}

void QuickChoosers::choose(const ElementPtr& element) {
    if (element->is(ElementState::Disabled))
        return;
    QQuickItem* item = quickItemOf(*element);
    if (QQuickItem* combo = comboOf(popupOf(topItemOf(item))); combo && element->role() == Role::Row)
        chooseItem(combo, static_cast<const Row&>(*element).index().row(), false);
    else if (element->role() == Role::MenuItem && !objectOf(item, "subMenu") && objectOf(item, "menu"))
        chooseEntry(item);
}

bool QuickChoosers::takeKey(int key) {
    const ElementPtr front = screen::frontWindow();
    QObject* popup = front && &front->toolkit() == &quickToolkit() ? popupOf(quickItemOf(*front)) : nullptr;
    if (!popup || !contains(*front))
        return false;
    recorder_.report(capture::ChooserInput{});
    if (key == Qt::Key_Escape && comboOf(popup) && !fileDialog_)
        recorder_.report(capture::ComboListLeft{});
    if (!isEnter(key) && key != Qt::Key_Space)
        return true;
    if (QQuickItem* combo = comboOf(popup)) {
        if (const int index = valueOf(combo, "highlightedIndex").toInt(); index >= 0)
            chooseItem(combo, index, true);
    } else if (isA(popup, "QQuickMenu")) {
        if (QQuickItem* entry = entriesOf(popup).value(valueOf(popup, "currentIndex").toInt()))
            choose(elementFor(entry));
    }
    return true;
}

void QuickChoosers::inputHandled() {
    if (fileDialog_ && !flagOf(fileDialog_, "opened")) {
        capture::FileDialogClosed closed;
        if (const int index = valueOf(objectOf(fileDialog_, "selectedNameFilter"), "index").toInt();
            fileFilter() != firstFilter_)
            closed.filter = valueOf(fileDialog_, "nameFilters").toStringList().value(index).toStdString();
        const QObject* dialog = std::exchange(fileDialog_, nullptr);
        constexpr int accepted = 1;
        if (valueOf(dialog, "result").toInt() == accepted)
            closed.paths = {valueOf(dialog, selectionPropertyOf(dialog)).toUrl().toLocalFile().toStdString()};
        recorder_.report(closed);
    }
    const QObjectList menus = openMenus();
    const bool wasOpen = std::exchange(menuWasOpen_, !menus.isEmpty());
    if (menuWasOpen_ && !wasOpen)
        recorder_.report(capture::MenuOpened{.id = menuIdOf(menus.back()),
                                             .fromMenuBar = entryLeadingTo(menus.back()) != nullptr});
    else if (wasOpen && !menuWasOpen_)
        recorder_.report(capture::MenusClosed{});
}

std::vector<capture::OpenMenu> QuickChoosers::describeOpenMenus() {
    std::vector<capture::OpenMenu> described;
    for (const QObject* menu : openMenus())
        described.insert(described.begin(), describe(menu));
    return described;
}

capture::OpenMenu QuickChoosers::describe(const QObject* menu) {
    QQuickItem* entry = entryLeadingTo(menu);
    return recorder_.facts().openMenu(menu, entry ? elementFor(entry) : nullptr);
}

void QuickChoosers::chooseItem(QQuickItem* combo, int index, bool byKey) {
    // The type of file is recorded with the file.
    if (fileDialog_)
        return;
    capture::ComboItemChosen chosen =
        recorder_.facts().choiceIn(elementFor(combo), call(combo, "textAt", {index}).toString(), index);
    // A combo takes a key only as that is released.
    chosen.appliesAtOnce = !byKey;
    recorder_.report(chosen);
}

void QuickChoosers::chooseEntry(QQuickItem* entry) {
    capture::MenuEntryChosen chosen{.entry = elementFor(entry)->name().toStdString()};
    while (entry && std::ssize(chosen.menus) < Menu::deepest) {
        noteEntry(entry);
        const QObject* menu = isInMenuBar(entry) ? nullptr : objectOf(entry, "menu");
        if (!menu)
            break;
        chosen.menus.insert(chosen.menus.begin(), describe(menu));
        entry = entryLeadingTo(menu);
    }
    recorder_.report(chosen);
}

void QuickChoosers::noteEntry(QQuickItem* entry) {
    const ElementPtr menu = elementFor(isInMenuBar(entry) ? itemOf(entry, "menuBar") : topItemOf(entry));
    recorder_.facts().noteMenuEntry(elementFor(entry)->name(), *menu);
}

} // namespace reprise::probe::quick
