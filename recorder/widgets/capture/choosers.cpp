#include "recorder/widgets/capture/choosers.h"

#include "recorder/capture/qt_input.h"
#include "recorder/capture/recorder.h"
#include "recorder/widgets/capture/hit_test.h"
#include "recorder/widgets/controls/menus.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>

namespace reprise::probe {
namespace {

/// Empty if no entry of `parent` leads to the menu.
QString entryLeadingTo(const QMenu* menu, const QMenu* parent) {
    for (const QAction* action : parent->actions())
        if (action->menu() == menu)
            return entryText(action);
    return {};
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

void WidgetChoosers::reportOpenMenus() {
    if (const QList<QMenu*> menus = openMenus(); !menus.isEmpty())
        recorder_.report(capture::MenusInspected{describe(menus)});
}

QList<QMenu*> WidgetChoosers::openMenus() const {
    QList<QMenu*> open;
    for (const auto& menu : menus_)
        if (menu)
            open << menu;
    return open;
}

std::vector<capture::OpenMenu> WidgetChoosers::describe(const QList<QMenu*>& menus) const {
    std::vector<capture::OpenMenu> described;
    for (qsizetype level = 0; level < menus.size(); ++level) {
        const bool isFirst = level == 0;
        const std::string entry =
            (isFirst ? barEntry_ : entryLeadingTo(menus[level], menus[level - 1])).toStdString();
        Target target{.role = isFirst ? Role::Menu : Role::MenuItem, .name = entry};
        if (!isFirst)
            target.window = WindowName{WindowKind::Popup}.text();
        described.push_back({.id = menuIdOf(menus[level]),
                             .entry = entry,
                             .entryTarget = target,
                             .barKeepsKeyboard = isFirst && openedFromBar_});
    }
    return described;
}

void WidgetChoosers::menuShown(QMenu* menu) {
    const bool isFirst = openMenus().isEmpty();
    menus_ << menu;
    menuWasOpen_ = true;
    if (!isFirst)
        return;
    QMenuBar* bar = barShowing(menu);
    barEntry_ = bar ? entryText(bar->activeAction()) : QString();
    if (bar)
        recorder_.facts().noteMenuEntry(barEntry_, *elementFor(bar));
    const QWidget* parent = menu->parentWidget();
    const bool isOverflow = parent && parent->objectName() == "qt_menubar_ext_button";
    openedFromBar_ = bar || isOverflow || qobject_cast<const QMenuBar*>(parent);
    recorder_.report(capture::MenuOpened{.id = menuIdOf(menu),
                                         .fromMenuBar = openedFromBar_,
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
        facts.noteMenuEntry(entryLeadingTo(menus[level], menus[level - 1]), *elementFor(menus[level - 1]));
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
