#pragma once

#include "engine/prove/replays.h"

namespace reprise {

/// By the position of the step that they would join.
using ChecksByStep = std::map<std::size_t, std::vector<Check>>;

/// What two runs agree on, and what will hold on another day. A text that varies in part gives a pattern, and
/// a table the columns that last. `entered` are the times and dates that the test types, which last too.
std::vector<Check> stableChecks(const std::vector<wire::EffectCheck>& first,
                                const std::vector<wire::EffectCheck>& second, const Strings& entered = {});

/// Checks of the stable effects of the steps at these positions. The test has passed with all of them, twice
/// and at full speed.
ChecksByStep proposeChecks(const StepsToProve& steps, const std::set<std::size_t>& positions,
                           const Replays& replays, const ProofBench& bench);

} // namespace reprise
