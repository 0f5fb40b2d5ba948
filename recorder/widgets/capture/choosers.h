#pragma once

#include "recorder/capture/reducer/gesture.h"

#include <QEvent>
#include <QList>
#include <QPointer>
#include <QRect>

class QFileDialog;
class QMenu;
class QWidget;

namespace reprise::probe {

class Recorder;

/// The person's input that the app is handling right now.
struct CurrentInput {
    QEvent::Type type = QEvent::None;
    int key = 0;
    QPoint global;
};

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
    void reportOpenMenus();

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
    /// The entry of the menu bar that has opened the first menu.
    QString barEntry_;
    bool openedFromBar_ = false;
    bool menuWasOpen_ = false;
    QPointer<QFileDialog> fileDialog_;
};

} // namespace reprise::probe
