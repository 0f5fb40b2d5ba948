#pragma once

#include "formats/model/screen_lines.h"
#include "recorder/ui/screen_state.h"

namespace reprise::probe {

/// The windows of one moment that a proof compares. They can be read after their elements have gone.
using ComparedWindows = std::vector<CachedElement::Ptr>;

/// Without popups, a file dialog, and the message boxes in front of that. `screen` must be new.
ComparedWindows comparedWindows(const ScreenState& screen);
/// It costs only as much as has changed.
ScreenDelta screenDelta(const ComparedWindows& before, const ComparedWindows& after);

/// What the host has been told of the screen.
class ReportedScreen {
public:
    /// The caller must send this to the host.
    ScreenDelta moveTo(ComparedWindows now);

    /// As it was at the last read that made checks.
    ComparedWindows checked;

private:
    std::optional<ComparedWindows> reported_;
};

} // namespace reprise::probe
