#pragma once

#include "recorder/capture/current_input.h"
#include "recorder/capture/reducer/gesture.h"

#include <QList>
#include <QPointer>
#include <QRect>

class QFileDialog;
class QMenu;
class QWidget;

namespace reprise::probe {

class Recorder;

/// Reports what comes of menus, the lists of combos and file dialogs. Each of these hides before it tells
/// the app of the choice, so that is the last moment to see the choice before the app reacts.
class WidgetChoosers {
public:
    WidgetChoosers(Recorder& recorder, const CurrentInput& input) : recorder_(recorder), input_(input) {}

    /// Whether the widget is in a chooser. Call it for input only: a file dialog is watched from then on.
    bool contains(QWidget* widget);
    void shown(QWidget* window);
    void hidden(QWidget* window);
    void inputHandled();
    /// Outermost first.
    std::vector<capture::OpenMenu> describeOpenMenus() const { return describe(openMenus()); }

private:
    /// Outermost first.
    QList<QMenu*> openMenus() const;
    std::vector<capture::OpenMenu> describe(const QList<QMenu*>& menus) const;
    void menuShown(QMenu* menu);
    void menuHidden(QMenu* menu);
    void comboListHidden(QWidget* list);
    void fileDialogClosed(bool accepted);
    /// Whether the current input picks the item in this rectangle of the screen.
    bool inputChooses(const QRect& item, bool hasMnemonics) const;

    Recorder& recorder_;
    const CurrentInput& input_;
    QList<QPointer<QMenu>> menus_;
    /// Described as it opens, since its menu bar may have another active entry by the time that it closes.
    capture::OpenMenu firstMenu_;
    bool menuWasOpen_ = false;
    QPointer<QFileDialog> fileDialog_;
};

} // namespace reprise::probe
