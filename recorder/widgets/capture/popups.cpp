#include "recorder/widgets/capture/popups.h"

#include "recorder/core/strings.h"
#include "recorder/tree/traits.h"
#include "recorder/widgets/capture/subject.h"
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

QAction* entryLeadingTo(const QWidget* parent, const QMenu* menu) {
    for (QAction* action : parent->actions())
        if (action->menu() == menu)
            return action;
    return nullptr;
}

QMenuBar* barShowing(const QMenu* menu) {
    for (QWidget* window : QApplication::topLevelWidgets())
        for (QMenuBar* bar : window->isVisible() ? window->findChildren<QMenuBar*>() : QList<QMenuBar*>())
            if (bar->activeAction() && bar->activeAction()->menu() == menu)
                return bar;
    return nullptr;
}

bool asksToReplace(QWidget* window) {
    const auto* dialog = qobject_cast<QFileDialog*>(window->parentWidget());
    return dialog && qobject_cast<QMessageBox*>(window) && dialog->acceptMode() == QFileDialog::AcceptSave &&
           QFileInfo(dialog->selectedFiles().value(0)).isFile();
}

json::object clickOn(const char* role, const QString& name, bool inPopup) {
    json::object target{{"role", role}, {"name", name.toStdString()}};
    if (inPopup)
        target["window"] = "popup";
    return {{"action", "click"}, {"target", target}};
}

} // namespace

bool Popups::absorbs(QWidget* widget) {
    QWidget* window = widget->window();
    // A completer's list has no parent, and stands for its field.
    if (window->windowType() == Qt::Popup && window->focusProxy() && window->focusProxy()->window() != window)
        return absorbs(window->focusProxy());
    if (auto* dialog = enclosing<QFileDialog>(widget); dialog && !asksToReplace(window)) {
        fileDialog_ = dialog;
        return true;
    }
    const bool inComboList =
        window->windowType() == Qt::Popup && window->inherits("QComboBoxPrivateContainer");
    // Qt Quick's own capture sees what is inside its host.
    return inComboList || hostsQuick(widget) || qobject_cast<QMenu*>(widget) ||
           qobject_cast<QMenuBar*>(widget);
}

QList<QMenu*> Popups::openMenus() const {
    QList<QMenu*> open;
    for (const auto& menu : menus_)
        if (menu)
            open << menu;
    return open;
}

void Popups::shown(QWidget* window) {
    if (auto* menu = qobject_cast<QMenu*>(window); menu && !enclosing<QFileDialog>(window))
        menuShown(menu);
    else if (fileDialog_ && asksToReplace(window))
        chooseFiles(std::exchange(fileDialog_, nullptr), true);
}

void Popups::hidden(QWidget* window) {
    if (window == fileDialog_)
        chooseFiles(std::exchange(fileDialog_, nullptr),
                    static_cast<QDialog*>(window)->result() == QDialog::Accepted);
    else if (auto* menu = qobject_cast<QMenu*>(window); menu && menus_.contains(menu))
        menuHidden(menu);
    else if (window->inherits("QComboBoxPrivateContainer") && !enclosing<QFileDialog>(window))
        comboHidden(window);
}

void Popups::menuShown(QMenu* menu) {
    const bool isFirst = openMenus().isEmpty();
    menus_ << menu;
    if (!isFirst)
        return;
    opener_.reset();
    const QMenuBar* bar = barShowing(menu);
    barEntry_ = bar ? entryText(bar->activeAction()) : QString();
    if (bar)
        keepFingerprints(fingerprintsOf(
            "menuitem", barEntry_, elementFor(const_cast<QMenuBar*>(bar))->values().value_or(QStringList())));
    const bool overflows =
        menu->parentWidget() && menu->parentWidget()->objectName() == "qt_menubar_ext_button";
    if (bar || overflows || qobject_cast<QMenuBar*>(menu->parentWidget()))
        return;
    const json::object* click = notebook_.draft();
    const bool pressing =
        handling_.type == QEvent::MouseButtonPress || QApplication::mouseButtons() != Qt::NoButton;
    if (click && textAt(*click, "action") == "click" &&
        (textAt(*click, "button") == "right" ||
         (pressing && textAt(objectAt(*click, "target"), "role") == "button"))) {
        opener_ = *click;
        notebook_.drop();
    } else {
        // Some step of its own has opened it.
        speltOut_ = {menu};
        speltFromBar_ = false;
    }
}

bool Popups::choseWithMouseOrKey(const QRect& choice, bool anyLetter) const {
    if (handling_.type == QEvent::MouseButtonRelease)
        return choice.contains(handling_.global);
    const int key = handling_.key;
    return (handling_.type == QEvent::KeyPress || handling_.type == QEvent::ShortcutOverride) &&
           (key == Qt::Key_Return || key == Qt::Key_Enter || (anyLetter && key < Qt::Key_Escape));
}

void Popups::menuHidden(QMenu* menu) {
    const QList<QMenu*> chain = openMenus();
    menus_.removeAll(menu);
    QAction* action = menu->activeAction();
    if (!action || action->menu() || !action->isEnabled() || action->isSeparator() || menu != chain.back() ||
        !choseWithMouseOrKey(menu->actionGeometry(action).translated(menu->mapToGlobal(QPoint())), true))
        return;
    qsizetype shared = 0;
    while (shared < std::min(chain.size(), speltOut_.size()) && chain[shared] == speltOut_[shared])
        ++shared;
    closeSpeltOut(shared);
    QStringList path;
    if (shared == 0 && !barEntry_.isEmpty())
        path << barEntry_;
    for (qsizetype level = std::max<qsizetype>(shared, 1); level < chain.size(); ++level)
        if (const QAction* entry = entryLeadingTo(chain[level - 1], chain[level]))
            path << entryText(entry);
    path << entryText(action);
    for (qsizetype level = 0; level < chain.size(); ++level)
        if (const QAction* entry =
                level + 1 < chain.size() ? entryLeadingTo(chain[level], chain[level + 1]) : action)
            keepFingerprints(fingerprintsOf("menuitem", entryText(entry),
                                            elementFor(chain[level])->values().value_or(QStringList())));
    json::object step{{"action", opener_ && textAt(*opener_, "button") == "right" ? "context_menu" : "menu"},
                      {"path", toJson(path)}};
    if (opener_)
        step["target"] = opener_->at("target");
    opener_.reset();
    speltOut_.clear();
    menus_.clear();
    notebook_.write(std::move(step));
}

void Popups::closeSpeltOut(qsizetype keep) {
    // After its last menu, the menu bar keeps the keyboard until one more Escape.
    const qsizetype presses =
        speltOut_.size() - keep + (keep == 0 && !speltOut_.isEmpty() && speltFromBar_ ? 1 : 0);
    speltOut_.resize(keep);
    if (presses > 0)
        notebook_.write(pressStep(QStringList(presses, "Esc").join(u' ').toStdString()));
}

void Popups::afterInput() {
    if (!openMenus().isEmpty())
        return;
    // A right click selects what it lands on, whether or not an entry is then chosen.
    if (const auto click = std::exchange(opener_, std::nullopt);
        click && textAt(*click, "button") == "right") {
        notebook_.write(*click);
        notebook_.write(pressStep("Esc"));
    }
    closeSpeltOut(0);
}

void Popups::spellOutMenus() {
    const QList<QMenu*> chain = openMenus();
    if (chain.isEmpty())
        return;
    if (!speltOut_.isEmpty() && speltOut_.front() != chain.front())
        closeSpeltOut(0);
    if (speltOut_.isEmpty()) {
        speltFromBar_ = !opener_;
        notebook_.write(opener_ ? *std::exchange(opener_, std::nullopt) : clickOn("menu", barEntry_, false));
        speltOut_ << chain.front();
    }
    for (qsizetype level = 1; level < chain.size(); ++level) {
        if (speltOut_.value(level) == chain[level])
            continue;
        closeSpeltOut(level);
        if (const QAction* entry = entryLeadingTo(chain[level - 1], chain[level]))
            notebook_.write(clickOn("menuitem", entryText(entry), true));
        speltOut_ << chain[level];
    }
}

void Popups::comboHidden(QWidget* list) {
    auto* combo = qobject_cast<QComboBox*>(list->parentWidget());
    const QWidget* port = combo ? combo->view()->viewport() : nullptr;
    if (!port || !choseWithMouseOrKey(QRect(port->mapToGlobal(QPoint()), port->size()), false))
        return;
    const QModelIndex index = combo->view()->currentIndex();
    const ElementPtr control = controlOf(combo);
    const ElementPtr subject = subjectOf(control);
    const QString item = index.data().toString();
    if (!index.flags().testFlag(Qt::ItemIsEnabled))
        return;
    if (control->values().value_or(QStringList()).count(item) != 1)
        return notebook_.write(
            gapStep("Chose " + quote(item) + ", which " + control->describe() + " lists more than once"));
    json::object step = stepOn("select", subject);
    step["item"] = item.toStdString();
    // The click that opened the cell's editor is part of this.
    if (!notebook_.hasChanged())
        notebook_.cancelEdit();
    if (notebook_.draftOn(*subject))
        notebook_.drop();
    notebook_.write(std::move(step));
}

void Popups::chooseFiles(const QFileDialog* dialog, bool accepted) {
    json::object step{{"action", "choose_file"}};
    const QStringList files = dialog->selectedFiles();
    if (!accepted || files.isEmpty())
        step["approve"] = false;
    else
        step["path"] =
            files.size() == 1 ? json::value(files.front().toStdString()) : json::value(toJson(files));
    notebook_.write(std::move(step));
}

} // namespace reprise::probe
