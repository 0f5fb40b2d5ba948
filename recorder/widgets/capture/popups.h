#pragma once

#include "recorder/capture/notebook.h"

class QFileDialog;
class QMenu;

namespace reprise::probe {

/// The real input that the app is handling right now.
struct Handling {
    QEvent::Type type = QEvent::None;
    int key = 0;
    QPoint global;
};

/// Turns all that happens in a menu, a combo's list or a file dialog into the one step that it amounts to.
/// They hide before they tell the app, which is the last moment to see the choice before the app reacts.
class Popups {
public:
    Popups(Notebook& notebook, const Handling& handling) : notebook_(notebook), handling_(handling) {}

    /// Whether input to this widget is part of such a gesture, and no step by itself.
    bool absorbs(QWidget* widget);
    void shown(QWidget* window);
    void hidden(QWidget* window);
    /// After each input: sees whether a menu was left with nothing chosen.
    void afterInput();
    /// Writes the steps that open the menus which are open now, for a check of one of their entries.
    void spellOutMenus();

private:
    QList<QMenu*> openMenus() const;
    void menuShown(QMenu* menu);
    void menuHidden(QMenu* menu);
    void comboHidden(QWidget* list);
    void closeSpeltOut(qsizetype keep);
    void chooseFiles(const QFileDialog* dialog, bool accepted);
    bool choseWithMouseOrKey(const QRect& choice, bool anyLetter) const;

    Notebook& notebook_;
    const Handling& handling_;
    QList<QPointer<QMenu>> menus_;
    /// The click that opened the first menu, or the entry of the menu bar that did.
    std::optional<json::object> opener_;
    QString barEntry_;
    /// The menus that the steps so far leave open.
    QList<QPointer<QMenu>> speltOut_;
    bool speltFromBar_ = false;
    QPointer<QFileDialog> fileDialog_;
};

} // namespace reprise::probe
