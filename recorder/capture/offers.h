#pragma once

#include "formats/wire/notifications.h"
#include "recorder/ui/screen_state.h"

namespace reprise::probe {

/// Checks built from what an element shows now, most likely first. Each holds at this moment.
std::vector<wire::CheckOffer> checksFor(const ElementPtr& element);

/// Up to three checks of what a step changed, leaving out the element that it acted on.
std::vector<Check> checksForChanges(const std::vector<ScreenState::Change>& changes,
                                    const ElementPtr& actedOn);

} // namespace reprise::probe
