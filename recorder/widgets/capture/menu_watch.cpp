#include "recorder/widgets/capture/menu_watch.h"

#include "recorder/capture/input_capture.h"
#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/platform/qt_versions.h"
#include "recorder/widgets/controls/menus.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/hit_test.h"
#include "recorder/widgets/placement.h"

#include <QApplication>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace reprise::probe {
namespace {

/// The entry of `holder`, a menu or a menu bar, that leads to the menu. Null if none does.
ElementPtr entryLeadingTo(const QMenu* menu, QWidget* holder) {
    for (QAction* action : holder->actions())
        if (action->menu() == menu)
            return entryElement(holder, action);
    return nullptr;
}

QMenuBar* barShowing(const QMenu* menu) {
    for (QWidget* window : QApplication::topLevelWidgets())
        for (QMenuBar* bar : window->isVisible() ? window->findChildren<QMenuBar*>() : QList<QMenuBar*>())
            if (bar->activeAction() && bar->activeAction()->menu() == menu)
                return bar;
    return nullptr;
}

/// The toolbar that offers in this menu what it has no room for, or null.
QToolBar* toolBarOverflowingInto(const QMenu* menu) {
    const QWidget* button = menu->parentWidget();
    return button && extensionOf(button->parentWidget()) == button
               ? static_cast<QToolBar*>(button->parentWidget())
               : nullptr;
}

/// The entries of the menu that read as this one does.
QList<QAction*> namesakesIn(QMenu* menu, const QAction* action) {
    QList<QAction*> all = menu->actions();
    removeIf(all, [&](QAction* other) {
        return entryText(other) != entryText(action) || !entryElement(menu, other);
    });
    return all;
}

/// Whether a path of texts leads through the open menus to this entry, and to no other.
bool hasPathOfItsOwn(const QList<QMenu*>& menus, QAction* action) {
    for (qsizetype level = 1; level < menus.size(); ++level)
        if (namesakesIn(menus[level - 1], menus[level]->menuAction()).size() > 1)
            return false;
    return namesakesIn(menus.back(), action).size() == 1;
}

/// `menus` are the open ones, and the entry is in the last. A target looks there first.
Target targetOfEntry(const QList<QMenu*>& menus, QAction* action) {
    Target target{
        .role = Role::MenuItem, .name = entryText(action).toStdString(), .window = capture::popupWindow()};
    const QList<QAction*> namesakes = namesakesIn(menus.back(), action);
    if (namesakes.isEmpty()) {
        const QPoint middle = menus.back()->actionGeometry(action).center();
        return {
            .role = Role::Menu, .window = target.window, .nth = 1, .point = Point{middle.x(), middle.y()}};
    }
    const auto hasNamesake = [&](QMenu* menu) { return !namesakesIn(menu, action).isEmpty(); };
    if (namesakes.size() > 1 || std::ranges::count_if(menus, hasNamesake) > 1)
        target.nth = static_cast<int>(namesakes.indexOf(action)) + 1;
    return target;
}

/// What is pasted into a password field is never read.
bool pastesReadableText(const QAction* action) {
    const bool pastes = action->objectName() == "edit-paste" ||
                        action->shortcuts().contains(QKeySequence(QKeySequence::Paste));
    const QWidget* window = pastes ? QApplication::activeWindow() : nullptr;
    return window &&
           !(window->focusWidget() && controlOf(innermostFocus(window->focusWidget()))->isPassword());
}

} // namespace

bool MenuWatch::takesInputTo(const QWidget* widget) {
    const bool isMenu = qobject_cast<const QMenu*>(widget) || qobject_cast<const QMenuBar*>(widget);
    inputWasLiteral_ = !isMenu && openMenus().contains(qobject_cast<QMenu*>(widget->window()));
    if (inputWasLiteral_)
        recorder_.report(capture::MenusInspected{describeOpenMenus()});
    return isMenu;
}

void MenuWatch::widgetChanged(QWidget* widget) {
    // Status tips and tooltips come and go with the pointer.
    const bool isOfPointer =
        (enclosing<QStatusBar>(widget) && !widget->isWindow()) || widget->inherits("QTipLabel");
    const bool isOfMenus = widget->window()->windowType() == Qt::Popup || enclosing<QMenuBar>(widget);
    appHasChanged_ = appHasChanged_ || (!isOfPointer && !isOfMenus);
}

void MenuWatch::inputBegan() {
    if (!menuWasOpen_)
        appHasChanged_ = false;
    QMenu* menu = openMenus().value(openMenus().size() - 1);
    QAction* action = menu ? menu->activeAction() : nullptr;
    if (action && inputChooses(menu, action))
        aim_ = Aim{menu, action, action->isChecked(),
                   std::make_unique<SignalWatch>(action, &QAction::triggered)};
}

void MenuWatch::inputHandled() {
    // An app may keep its menu open for several choices.
    if (const std::optional<Aim> aim = std::exchange(aim_, std::nullopt);
        aim && aim->action && !inputWasLiteral_ && openMenus().endsWith(aim->menu) &&
        (aim->triggered->fired() || aim->action->isChecked() != aim->wasChecked))
        reportClick(openMenus(), aim->action);
    if (!openMenus().isEmpty() || !std::exchange(menuWasOpen_, false))
        return;
    // An app may bring its actions up to date as a menu opens, and then a replay must open it too.
    if (!std::exchange(entryWasChosen_, false) && appHasChanged_ && !inputWasLiteral_)
        recorder_.report(capture::MenusInspected{{firstMenu_}});
    recorder_.report(capture::MenusClosed{
        .byItsContent = std::exchange(inputWasLiteral_, false),
        .barHasKeyboard = qobject_cast<QMenuBar*>(QApplication::focusWidget()) != nullptr});
}

QList<QMenu*> MenuWatch::openMenus() const {
    QList<QMenu*> open;
    for (const auto& menu : menus_)
        if (menu)
            open << menu;
    return open;
}

std::vector<capture::OpenMenu> MenuWatch::describe(const QList<QMenu*>& menus) const {
    if (menus.isEmpty())
        return {};
    std::vector<capture::OpenMenu> described{firstMenu_};
    // The first menu may have closed while a later one stays open.
    described.front().id = menuIdOf(menus.front());
    for (qsizetype level = 1; level < menus.size(); ++level)
        described.push_back(
            recorder_.facts().openMenu(menus[level], entryLeadingTo(menus[level], menus[level - 1])));
    return described;
}

void MenuWatch::shown(QWidget* window) {
    auto* menu = qobject_cast<QMenu*>(window);
    if (!menu)
        return;
    const bool isFirst = openMenus().isEmpty();
    menus_ << menu;
    menuWasOpen_ = true;
    if (!isFirst)
        return;
    QMenuBar* bar = barShowing(menu);
    const ElementPtr entry = bar ? entryLeadingTo(menu, bar) : nullptr;
    if (entry)
        recorder_.facts().noteMenuEntry(entry->name(), *elementFor(bar));
    const QWidget* parent = menu->parentWidget();
    const bool isOverflow = parent && parent->objectName() == "qt_menubar_ext_button";
    const bool fromMenuBar = bar || isOverflow || qobject_cast<const QMenuBar*>(parent);
    firstMenu_ = recorder_.facts().openMenu(menu, entry);
    firstMenu_.barKeepsKeyboard = fromMenuBar;
    recorder_.report(capture::MenuOpened{.id = menuIdOf(menu),
                                         .fromMenuBar = fromMenuBar || toolBarOverflowingInto(menu),
                                         .onPress = input_.type == QEvent::MouseButtonPress ||
                                                    QApplication::mouseButtons() != Qt::NoButton});
}

void MenuWatch::hidden(QWidget* window) {
    auto* menu = qobject_cast<QMenu*>(window);
    const QList<QMenu*> menus = openMenus();
    if (!menu || menus_.removeAll(menu) == 0)
        return;
    aim_.reset();
    QAction* action = menu->activeAction();
    if (menu != menus.back() || !action || inputWasLiteral_ || !inputChooses(menu, action))
        return;
    menus_.clear();
    entryWasChosen_ = true;
    if (pastesReadableText(action))
        reportPasting(recorder_);
    inputWasLiteral_ = !hasPathOfItsOwn(menus, action) || keysHeldForClick().any();
    if (inputWasLiteral_)
        reportClick(menus, action);
    else
        reportChoice(menus, action);
}

bool MenuWatch::inputChooses(const QMenu* menu, QAction* action) const {
    if (action->menu() || !action->isEnabled() || action->isSeparator())
        return false;
    if (input_.type == QEvent::MouseButtonRelease)
        return menu->actionGeometry(action).contains(menu->mapFromGlobal(input_.global));
    const bool isCharacter = input_.key < Qt::Key_Escape;
    return (input_.type == QEvent::KeyPress || input_.type == QEvent::ShortcutOverride) &&
           (isEnter(input_.key) || isCharacter);
}

capture::HeldKeys MenuWatch::keysHeldForClick() const {
    return heldKeysOf(input_.type == QEvent::MouseButtonRelease ? QApplication::keyboardModifiers()
                                                                : Qt::NoModifier);
}

void MenuWatch::reportChoice(const QList<QMenu*>& menus, QAction* action) {
    FactReader& facts = recorder_.facts();
    for (qsizetype level = 1; level < menus.size(); ++level)
        if (const ElementPtr entry = entryLeadingTo(menus[level], menus[level - 1]))
            facts.noteMenuEntry(entry->name(), *elementFor(menus[level - 1]));
    facts.noteMenuEntry(entryText(action), *elementFor(menus.back()));
    capture::MenuEntryChosen chosen{describe(menus), entryText(action).toStdString()};
    if (const QToolBar* bar = toolBarOverflowingInto(menus.front())) {
        QAction* first = menus.size() > 1 ? menus[1]->menuAction() : action;
        if (QWidget* button = bar->widgetForAction(first))
            chosen.toolButton = facts.targetOf(elementFor(button))();
    }
    recorder_.report(chosen);
}

void MenuWatch::reportClick(const QList<QMenu*>& menus, QAction* action) {
    recorder_.report(capture::MenusInspected{describe(menus)});
    recorder_.report(
        capture::ChoiceClicked{.target = targetOfEntry(menus, action), .held = keysHeldForClick()});
}

} // namespace reprise::probe
