#include "recorder/quick/toolkit.h"

namespace reprise::probe::quick {

ElementPtr QuickToolkit::openMenu() {
    for (const auto& window : windows())
        if (window->menu())
            return window;
    return nullptr;
}

Elements QuickToolkit::menuBars() {
    Elements bars;
    // A bar may also be inside a QQuickWidget, in a window of the other toolkit.
    for (const auto& window : screen::windows())
        walk(window, false, [&](const ElementPtr& element) {
            if (&element->toolkit() == this && element->menu() && element != window)
                bars.push_back(element);
        });
    return bars;
}

} // namespace reprise::probe::quick
