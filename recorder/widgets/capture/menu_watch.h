#pragma once

#include "recorder/capture/current_input.h"
#include "recorder/capture/qt_input.h"
#include "recorder/ui/signal_watch.h"

#include <QMenu>
#include <QPointer>

namespace reprise::probe {

class Recorder;

/// Reports which menus open, and what is chosen in them.
class MenuWatch {
public:
    MenuWatch(Recorder& recorder, const CurrentInput& input) : recorder_(recorder), input_(input) {}
    /// False for a widget inside a menu, which takes input as it would anywhere else.
    bool takesInputTo(const QWidget* widget);
    /// A widget that is on screen has appeared, gone, or had its state or its action changed.
    void widgetChanged(QWidget* widget);
    void inputBegan();
    void shown(QWidget* window);
    void hidden(QWidget* window);
    void inputHandled();
    /// Outermost first.
    std::vector<capture::OpenMenu> describeOpenMenus() const { return describe(openMenus()); }

private:
    /// An entry that the current input is aimed at.
    struct Aim {
        QPointer<QMenu> menu;
        QPointer<QAction> action;
        bool wasChecked = false;
        std::unique_ptr<SignalWatch> triggered;
    };

    /// Outermost first.
    QList<QMenu*> openMenus() const;
    std::vector<capture::OpenMenu> describe(const QList<QMenu*>& menus) const;
    /// Whether the current input picks this entry, which has no submenu.
    bool inputChooses(const QMenu* menu, QAction* action) const;
    capture::HeldKeys keysHeldForClick() const;
    void reportChoice(const QList<QMenu*>& menus, QAction* action);
    /// For an entry that no path can stand for.
    void reportClick(const QList<QMenu*>& menus, QAction* action);

    Recorder& recorder_;
    const CurrentInput& input_;
    QList<QPointer<QMenu>> menus_;
    /// Described as it opens, since its menu bar may have another active entry by the time that it closes.
    capture::OpenMenu firstMenu_;
    std::optional<Aim> aim_;
    bool menuWasOpen_ = false;
    bool entryWasChosen_ = false;
    /// Outside the menus, since the input that has opened them.
    bool appHasChanged_ = false;
    /// The last input has been recorded as it was, so a replay closes the menus if that input did.
    bool inputWasLiteral_ = false;
};

} // namespace reprise::probe
