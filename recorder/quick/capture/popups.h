#pragma once

#include "recorder/capture/notebook.h"
#include "recorder/quick/item_element.h"

namespace reprise::probe::quick {

/// Turns all that happens in a menu, a combo's list or a file dialog into the one step that it amounts to.
class Popups {
public:
    explicit Popups(Notebook& notebook) : notebook_(notebook) {}

    /// Whether input to this element is part of such a gesture, and no step by itself.
    bool absorbs(const Element& element);
    /// The person has released the pointer on it, or pressed Enter. The app has yet to hear of that.
    void choose(const ElementPtr& element);
    /// Takes the keys while a menu or a list is open.
    bool takesKey(int key);
    /// A press has landed outside the popup in front.
    void pressedOutside(const Element& popup);
    /// After each input: sees what has opened and closed.
    void afterInput();
    /// Writes the steps that open the menus which are open now, for a check of one of their entries.
    void spellOutMenus();

private:
    QStringList pathTo(QQuickItem* entry) const;

    Notebook& notebook_;
    /// The right click that opened the menu.
    std::optional<json::object> opener_;
    /// The menu that earlier steps leave open.
    QPointer<QObject> speltOut_;
    bool menuWasOpen_ = false;
    QPointer<QObject> fileDialog_;
};

} // namespace reprise::probe::quick
