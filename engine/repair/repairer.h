#pragma once

#include "engine/repair/proposal.h"
#include "engine/run/replay.h"

namespace reprise {

/// Replays the steps, following each lost target to its likely successor, and then proves the result by
/// replaying it from the start with every check as it was. `reset` brings the app to its defined start.
Proposal proposeRepairs(const std::vector<Entry>& entries, StepRunner& steps, Replayer& replayer,
                        const std::function<StepResult()>& reset, const RunOptions& options);

} // namespace reprise
