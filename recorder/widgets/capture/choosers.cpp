#include "recorder/widgets/capture/choosers.h"

#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/widgets/controls/menus.h"
#include "recorder/widgets/hit_test.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>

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

/// Whether it is the message box in which a file dialog asks before it replaces a file.
bool asksToReplace(QWidget* window) {
    const auto* dialog = qobject_cast<QFileDialog*>(window->parentWidget());
    return dialog && qobject_cast<QMessageBox*>(window) && dialog->acceptMode() == QFileDialog::AcceptSave &&
           QFileInfo(dialog->selectedFiles().value(0)).isFile();
}

bool isComboList(const QWidget* window) {
    return window->windowType() == Qt::Popup && window->inherits("QComboBoxPrivateContainer");
}

} // namespace

bool WidgetChoosers::contains(QWidget* widget) {
    QWidget* window = widget->window();
    // A list of completions has no parent, and stands for its field.
    if (window->windowType() == Qt::Popup && window->focusProxy() && window->focusProxy()->window() != window)
        return contains(window->focusProxy());
    if (auto* dialog = enclosing<QFileDialog>(widget); dialog && !asksToReplace(window)) {
        fileDialog_ = dialog;
        return true;
    }
    return isComboList(window) || qobject_cast<QMenu*>(widget) || qobject_cast<QMenuBar*>(widget);
}

void WidgetChoosers::shown(QWidget* window) {
    if (auto* menu = qobject_cast<QMenu*>(window); menu && !enclosing<QFileDialog>(window))
        menuShown(menu);
    else if (fileDialog_ && asksToReplace(window))
        fileDialogClosed(true);
}

void WidgetChoosers::hidden(QWidget* window) {
    if (window == fileDialog_)
        fileDialogClosed(fileDialog_->result() == QDialog::Accepted);
    else if (auto* menu = qobject_cast<QMenu*>(window); menu && menus_.contains(menu))
        menuHidden(menu);
    else if (isComboList(window) && !enclosing<QFileDialog>(window))
        comboListHidden(window);
}

void WidgetChoosers::inputHandled() {
    if (openMenus().isEmpty() && std::exchange(menuWasOpen_, false))
        recorder_.report(capture::MenusClosed{});
}

QList<QMenu*> WidgetChoosers::openMenus() const {
    QList<QMenu*> open;
    for (const auto& menu : menus_)
        if (menu)
            open << menu;
    return open;
}

std::vector<capture::OpenMenu> WidgetChoosers::describe(const QList<QMenu*>& menus) const {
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

void WidgetChoosers::menuShown(QMenu* menu) {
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
                                         .fromMenuBar = fromMenuBar,
                                         .onPress = input_.type == QEvent::MouseButtonPress ||
                                                    QApplication::mouseButtons() != Qt::NoButton});
}

void WidgetChoosers::menuHidden(QMenu* menu) {
    const QList<QMenu*> menus = openMenus();
    menus_.removeAll(menu);
    QAction* action = menu->activeAction();
    if (menu != menus.back() || !action || action->menu() || !action->isEnabled() || action->isSeparator() ||
        !inputChooses(menu->actionGeometry(action).translated(menu->mapToGlobal(QPoint())), true))
        return;
    menus_.clear();
    FactReader& facts = recorder_.facts();
    for (qsizetype level = 1; level < menus.size(); ++level)
        if (const ElementPtr entry = entryLeadingTo(menus[level], menus[level - 1]))
            facts.noteMenuEntry(entry->name(), *elementFor(menus[level - 1]));
    facts.noteMenuEntry(entryText(action), *elementFor(menu));
    recorder_.report(capture::MenuEntryChosen{describe(menus), entryText(action).toStdString()});
}

void WidgetChoosers::comboListHidden(QWidget* list) {
    auto* combo = qobject_cast<QComboBox*>(list->parentWidget());
    if (!combo)
        return;
    const QWidget* viewport = combo->view()->viewport();
    const QModelIndex index = combo->view()->currentIndex();
    if (inputChooses(QRect(viewport->mapToGlobal(QPoint()), viewport->size()), false) &&
        index.flags().testFlag(Qt::ItemIsEnabled))
        recorder_.report(recorder_.facts().choiceIn(controlOf(combo), index.data().toString()));
}

void WidgetChoosers::fileDialogClosed(bool accepted) {
    const QFileDialog* dialog = std::exchange(fileDialog_, nullptr);
    capture::FileDialogClosed closed;
    for (const QString& path : accepted ? dialog->selectedFiles() : QStringList())
        closed.paths.push_back(path.toStdString());
    recorder_.report(closed);
}

bool WidgetChoosers::inputChooses(const QRect& item, bool hasMnemonics) const {
    if (input_.type == QEvent::MouseButtonRelease)
        return item.contains(input_.global);
    const bool isCharacter = input_.key < Qt::Key_Escape;
    return (input_.type == QEvent::KeyPress || input_.type == QEvent::ShortcutOverride) &&
           (isEnter(input_.key) || (hasMnemonics && isCharacter));
}

} // namespace reprise::probe
