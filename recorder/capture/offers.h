#pragma once

#include "formats/wire/notifications.h"
#include "recorder/capture/departures.h"

namespace reprise::probe {

/// Checks built from what an element shows now and from what has left the screen, most likely first. Each
/// holds at this moment.
std::vector<wire::CheckOffer> checksFor(const ElementPtr& element, const Departures& departures);
/// Nothing unless a check could read its text again.
std::optional<wire::PickedText> textToOffer(const ElementPtr& element);

/// Up to three checks of what a step changed, leaving out the element that it acted on.
std::vector<Check> checksForChanges(const std::vector<ScreenState::Change>& changes,
                                    const ElementPtr& actedOn);

} // namespace reprise::probe
