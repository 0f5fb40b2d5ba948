#include "recorder/quick/capture/popups.h"

#include "recorder/capture/subject.h"
#include "recorder/core/strings.h"
#include "recorder/quick/toolkit.h"
#include "recorder/quick/views/row.h"
#include "recorder/tree/traits.h"

#include <QUrl>

namespace reprise::probe::quick {
namespace {

/// Front first, and without those that are closing.
QObjectList openMenus() {
    QObjectList menus;
    for (const auto& window : QuickToolkit::instance().windows())
        if (QObject* popup = popupOf(itemBehind(*window));
            window->role() == "menu" &&
            (flagOf(popup, "opened") || itemBehind(*window)->opacity() < 1 || flagOf(popup, "activeFocus")))
            menus << popup;
    return menus;
}

QQuickItem* comboOf(const QObject* popup) {
    QQuickItem* parent = itemOf(popup, "parent");
    return isA(parent, "QQuickComboBox") && objectOf(parent, "popup") == popup ? parent : nullptr;
}

/// The entry of a menu or a menu bar that leads to this menu.
QQuickItem* entryLeadingTo(const QObject* menu) {
    QQuickItem* parent = itemOf(menu, "parent");
    if (objectOf(parent, isA(parent, "QQuickMenuBarItem") ? "menu" : "subMenu") == menu)
        return parent;
    for (QObject* other : openMenus() + QObjectList{menu->parent()})
        for (QQuickItem* entry : isA(other, "QQuickMenu") ? entriesOf(other) : Items())
            if (objectOf(entry, "subMenu") == menu)
                return entry;
    return nullptr;
}

void writeChoice(Notebook& notebook, QQuickItem* box, int index) {
    const ElementPtr combo = elementFor(box);
    const QString text = call(box, "textAt", {index}).toString();
    if (combo->values().value_or(QStringList()).count(text) != 1)
        return notebook.write(
            gapStep("Chose " + quote(text) + ", which " + combo->describe() + " lists more than once"));
    json::object step = stepOn("select", subjectOf(combo));
    step["item"] = text.toStdString();
    if (!notebook.hasChanged())
        notebook.cancelEdit();
    notebook.write(std::move(step));
}

} // namespace

bool Popups::absorbs(const Element& element) {
    const ElementPtr window = element.window();
    if (element.role() == "menu" || &window->toolkit() != &QuickToolkit::instance())
        return element.role() == "menu";
    QObject* popup = popupOf(itemBehind(*window));
    if (!window->toolkit().describeFileChooser(*window).empty())
        fileDialog_ = popup;
    return popup && (fileDialog_ == popup || comboOf(popup) ||
                     (isA(popup, "QQuickMenu") && element.role() == "menuitem"));
}

QStringList Popups::pathTo(QQuickItem* entry) const {
    QStringList path;
    for (; entry && path.size() < 8;
         entry = isA(entry, "QQuickMenuBarItem") || objectOf(entry, "menu") == speltOut_
                     ? nullptr
                     : entryLeadingTo(objectOf(entry, "menu"))) {
        path.prepend(elementFor(entry)->name());
        const ElementPtr among =
            elementFor(isA(entry, "QQuickMenuBarItem") ? itemOf(entry, "menuBar") : topOf(entry));
        keepFingerprints(fingerprintsOf("menuitem", path.front(), among->values().value_or(QStringList())));
    }
    return path;
}

void Popups::choose(const ElementPtr& element) {
    if (element->is("disabled"))
        return;
    QQuickItem* item = itemBehind(*element);
    if (QQuickItem* box = comboOf(popupOf(topOf(item))); box && element->role() == "row")
        return writeChoice(notebook_, box, static_cast<const Row&>(*element).index().row());
    if (element->role() != "menuitem" || objectOf(item, "subMenu") || !objectOf(item, "menu"))
        return;
    json::object step{{"action", opener_ ? "context_menu" : "menu"}, {"path", toJson(pathTo(item))}};
    if (opener_)
        step["target"] = opener_->at("target");
    opener_.reset();
    speltOut_.clear();
    notebook_.write(std::move(step));
}

bool Popups::takesKey(int key) {
    const ElementPtr front = screen::frontWindow();
    QObject* popup =
        front && &front->toolkit() == &QuickToolkit::instance() ? popupOf(itemBehind(*front)) : nullptr;
    const bool chooses = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space;
    QQuickItem* box = comboOf(popup);
    if (box && chooses && valueOf(box, "highlightedIndex").toInt() >= 0)
        writeChoice(notebook_, box, valueOf(box, "highlightedIndex").toInt());
    if (QQuickItem* entry = isA(popup, "QQuickMenu") && chooses
                                ? entriesOf(popup).value(valueOf(popup, "currentIndex").toInt())
                                : nullptr)
        choose(elementFor(entry));
    return box || isA(popup, "QQuickMenu") || (popup && absorbs(*front));
}

void Popups::pressedOutside(const Element& popup) {
    // A menu's end is seen afterwards, and a combo's list leaves no trace.
    if (popup.role() != "menu" && !comboOf(popupOf(itemBehind(popup))))
        notebook_.write(pressStep("Esc"));
}

void Popups::afterInput() {
    if (fileDialog_ && !flagOf(fileDialog_, "opened")) {
        const QObject* dialog = std::exchange(fileDialog_, nullptr);
        const QString path =
            valueOf(dialog, isA(dialog, "QQuickFolderDialogImpl") ? "selectedFolder" : "selectedFile")
                .toUrl()
                .toLocalFile();
        notebook_.write(valueOf(dialog, "result").toInt() == 1
                            ? json::object{{"action", "choose_file"}, {"path", path.toStdString()}}
                            : json::object{{"action", "choose_file"}, {"approve", false}});
    }
    const QObjectList menus = openMenus();
    const bool wasOpen = std::exchange(menuWasOpen_, !menus.isEmpty());
    if (!menus.isEmpty() && !wasOpen && !entryLeadingTo(menus.back())) {
        const json::object* click = notebook_.draft();
        if (click && textAt(*click, "button") == "right") {
            opener_ = *click;
            notebook_.drop();
        } else {
            speltOut_ = menus.back();
        }
    } else if (menus.isEmpty() && (opener_ || speltOut_)) {
        // A right click selects what it lands on, whether or not an entry is then chosen.
        if (const auto click = std::exchange(opener_, std::nullopt))
            notebook_.write(*click);
        speltOut_.clear();
        notebook_.write(pressStep("Esc"));
    }
}

void Popups::spellOutMenus() {
    const QObjectList menus = openMenus();
    if (const auto click = menus.isEmpty() ? std::nullopt : std::exchange(opener_, std::nullopt))
        notebook_.write(*click);
    for (auto at = speltOut_ ? menus.indexOf(speltOut_) - 1 : menus.size() - 1; at >= 0; --at) {
        if (QQuickItem* entry = entryLeadingTo(menus[at]))
            notebook_.write(stepOn("click", elementFor(entry)));
        speltOut_ = menus[at];
    }
}

} // namespace reprise::probe::quick
