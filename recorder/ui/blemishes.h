#pragma once

#include "formats/model/controls.h"
#include "recorder/ui/controls.h"

namespace reprise::probe {

/// Controls with no name, clipped texts, and mnemonics that clash.
std::vector<Blemish> blemishesOf(const WindowControls& window);

} // namespace reprise::probe
