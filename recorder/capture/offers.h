#pragma once

#include "recorder/tree/changes.h"

namespace reprise::probe {

/// Checks built from what an element shows now, most likely first. Each holds at this moment.
json::array checksFor(const ElementPtr& element);

/// Up to three checks of what a step changed, leaving out the element that it acted on.
json::array checksForChanges(const std::vector<Scene::Change>& changes, const ElementPtr& actedOn);

} // namespace reprise::probe
