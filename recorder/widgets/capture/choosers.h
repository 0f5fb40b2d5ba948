#pragma once

#include "recorder/widgets/capture/combo_lists.h"
#include "recorder/widgets/capture/file_dialogs.h"
#include "recorder/widgets/capture/menu_watch.h"

namespace reprise::probe {

/// Reports what comes of menus, the lists of combos and file dialogs. Each of these hides before it tells
/// the app of the choice, so that is the last moment to see the choice before the app reacts.
class WidgetChoosers {
public:
    WidgetChoosers(Recorder& recorder, const CurrentInput& input)
        : menus_(recorder, input), comboLists_(recorder, input), fileDialogs_(recorder) {}

    /// Whether the widget, which is about to get input, is in a chooser.
    bool takesInputTo(QWidget* widget) {
        return fileDialogs_.takesInputTo(widget) || comboLists_.takesInputTo(widget) ||
               menus_.takesInputTo(widget);
    }

    void shown(QWidget* window) {
        fileDialogs_.shown(window);
        if (!fileDialogAround(window))
            menus_.shown(window);
    }

    void hidden(QWidget* window) {
        fileDialogs_.hidden(window);
        menus_.hidden(window);
        if (!fileDialogAround(window))
            comboLists_.hidden(window);
    }

    void widgetChanged(QWidget* widget) { menus_.widgetChanged(widget); }

    void inputBegan() {
        menus_.inputBegan();
        comboLists_.inputBegan();
    }

    void inputHandled() {
        menus_.inputHandled();
        comboLists_.inputHandled();
    }

    /// Outermost first.
    std::vector<capture::OpenMenu> describeOpenMenus() const { return menus_.describeOpenMenus(); }

private:
    MenuWatch menus_;
    ComboListWatch comboLists_;
    FileDialogWatch fileDialogs_;
};

} // namespace reprise::probe
