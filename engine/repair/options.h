#pragma once

#include "engine/repair/search.h"

namespace reprise {

/// Fills in the `options` and `newcomers` of a decision from all that was found. What the test names itself,
/// and what an earlier decision has taken for something else, is no option.
void setOptions(Decision& decision, std::vector<ReachableCandidate> found, const std::vector<Entry>& entries,
                const std::vector<Decision>& earlier);

} // namespace reprise
