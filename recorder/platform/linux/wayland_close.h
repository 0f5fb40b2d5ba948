#pragma once

namespace reprise::probe {

/// Call it while a window gets its Close event. On Wayland no native event announces the close button of a
/// title bar, nor the end of a popup, and Qt sends the same event when the app closes a window itself. Only
/// the callers on the stack tell these apart.
bool closeComesFromWayland();

} // namespace reprise::probe
