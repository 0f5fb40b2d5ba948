#pragma once

#include "engine/base/cancellation.h"

#include <optional>
#include <set>
#include <vector>

namespace reprise {

/// Positions in a whole test, in order.
using Picks = std::vector<std::size_t>;

struct StepCutting {
    /// Runs these steps. If they still fail in the wanted way, it gives those of them that it took.
    std::function<std::optional<Picks>(const Picks&)> attempt;
    bool keepsLast = false;
    /// These are never cut.
    std::set<std::size_t> untried;
    Cancelled cancelled;
};

/// Cuts long stretches first, and then short ones until none of up to four steps can go. If it is cancelled,
/// it gives the fewest so far.
Picks fewestSteps(Picks failing, const StepCutting& cutting);

} // namespace reprise
