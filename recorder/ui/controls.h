#pragma once

#include "recorder/ui/element.h"

namespace reprise::probe {

/// Something in a window that a person can use.
struct ListedControl {
    ElementPtr element;
    Role role = Role::Widget;
    /// What it is and where. It is the same in every run, and no other control of its window has it.
    QString key;
    /// For a menu entry: the way to it from the menu bar, or from the open menu.
    QStringList path;
    /// The innermost scroll area that it is in.
    ElementPtr scrollArea;
    bool isInClosedMenu = false;

    /// It is an entry that only opens a menu.
    bool leadsToMenu() const;
};

struct WindowControls {
    /// Such as "dialog 'Find'". It is the same in every run.
    QString key;
    /// With the tabs that are current in it.
    QString title;
    /// In reading order. They include the entries of closed menus, and no rows or columns of views.
    std::vector<ListedControl> controls;
    /// The labels and group boxes.
    Elements captions;
};

/// Is asked about each element, with the titles of the menus above it. True leaves it out, with all that is
/// in it.
using LeavesOut = std::function<bool(const Element&, const QStringList& menus)>;

/// A file dialog has no controls, because one step answers it as a whole.
WindowControls listControls(const ElementPtr& window, const LeavesOut& leavesOut = {});

/// The open popup, or else the windows that no dialog blocks. The front one comes first.
Elements windowsThatTakeInput();

} // namespace reprise::probe
