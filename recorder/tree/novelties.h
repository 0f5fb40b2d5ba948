#pragma once

#include "recorder/tree/changes.h"

namespace reprise::probe {

/// News of each identifier, such as an order's number, that is on screen for the first time and could be read
/// again in another run: {"appeared": {value, target, matches, hint}}. The first look only learns.
std::vector<json::object> noveltiesIn(const Scene& scene);

} // namespace reprise::probe
