#pragma once

#include "recorder/capture/recorder.h"
#include "recorder/quick/item_element.h"

namespace reprise::probe::quick {

/// Reports what comes of menus, the lists of combos and file dialogs.
class QuickChoosers {
public:
    explicit QuickChoosers(Recorder& recorder) : recorder_(recorder) {}

    /// Whether the element is in a chooser. Call it for input only: a file dialog is watched from then on.
    bool contains(const Element& element);
    /// The person has released the pointer on the element, or pressed Enter. The app has not seen that yet.
    void choose(const ElementPtr& element);
    /// The person has pressed on an element outside the popup that is in front.
    void pressedOutside(const Element& popup, const Element& pressed);
    /// False unless a chooser is in front, which then takes the key.
    bool takeKey(int key);
    /// Looks at what has opened and closed, since Qt Quick sends no event for that.
    void inputHandled();
    /// Outermost first.
    std::vector<capture::OpenMenu> describeOpenMenus();

private:
    capture::OpenMenu describe(const QObject* menu);
    void chooseItem(QQuickItem* combo, int index, bool byKey);
    QString fileFilter() const;
    void chooseEntry(QQuickItem* entry);
    void noteEntry(QQuickItem* entry);

    Recorder& recorder_;
    bool menuWasOpen_ = false;
    QPointer<QObject> fileDialog_;
    /// The file type when that dialog had its first input.
    QString firstFilter_;
};

} // namespace reprise::probe::quick
