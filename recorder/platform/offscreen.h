#pragma once

namespace reprise::probe {

/// Qt 5's offscreen platform reads no settings, and its screen of 800 by 600 pixels is too small for most
/// apps. This gives it the size that Qt 6 would read.
void resizeOffscreenScreen();

} // namespace reprise::probe
