#pragma once

class QWindow;

namespace reprise::palette {

/// Qt tells X11 that every window can be offered the focus, even one that will refuse it. A window manager
/// that offers it to the palette when a dialog closes would leave the app with no keyboard.
void declineFocusOffers(QWindow* window);

} // namespace reprise::palette
