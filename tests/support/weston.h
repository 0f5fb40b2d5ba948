#pragma once

#include "tests/support/person.h"

namespace reprise::testing {

/// Whether the suite's screen is a Weston inside an X server, whose pointer and keyboard xdotool moves.
bool isOnWeston(const Sandbox& sandbox);

/// An app on Wayland does not know where its windows are, so Weston is asked.
struct WestonWindow {
    std::string title;
    /// With the title bar and the border that Qt draws.
    Box frame;
};

/// Front first, and without popups. The front one has the keyboard.
std::vector<WestonWindow> westonWindows(const Sandbox& sandbox);
/// Waits until there is such a window.
WestonWindow westonWindow(const Sandbox& sandbox, const std::string& title);
/// Where an element is on the screen. `element` is what `read` has given.
Box placeOnWeston(const Sandbox& sandbox, const Tools& tools, const json::object& element);
/// Weston puts windows anywhere. This drags the palette and the app apart, and leaves the app in front.
void arrangeOnWeston(const Sandbox& sandbox);

} // namespace reprise::testing
