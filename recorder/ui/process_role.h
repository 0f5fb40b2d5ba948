#pragma once

#include "recorder/ui/screen_state.h"

namespace reprise::probe {

/// What the probe knows of being one of several processes that are driven as one app.
struct ProcessRole {
    /// Another process may show the same, now or in a replay. So each target names its window.
    bool hasPeers = false;
    bool hasMainWindow = true;
    /// The screen at the last survey that told what had changed.
    std::optional<ScreenState> surveyed;
};

} // namespace reprise::probe
