#pragma once

#include "formats/wire/readings.h"
#include "recorder/ui/screen_deltas.h"

namespace reprise::probe {

/// Checks of what has come, gone or changed, with those that say most first. `after` is on screen now, and
/// each check holds of it.
std::vector<wire::EffectCheck> checksOfEffects(const ComparedWindows& before, const ComparedWindows& after);

} // namespace reprise::probe
