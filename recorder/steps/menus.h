#pragma once
#include "recorder/runtime/job.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// Where a path of menu entries starts.
enum class MenuStart {
    /// In the menu that is open, or else in the menu bar.
    OpenMenuOrBar,
    /// In the menu that the step's own click is opening.
    OpeningMenu
};

Task<> openMenuOf(Job& job, const Element& button);
/// Clicks each entry of the path. If that fails, it closes the menus that it has opened.
Task<> chooseFromMenu(Job& job, const QStringList& path, MenuStart start);

} // namespace reprise::probe
