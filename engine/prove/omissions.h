#pragma once

#include "engine/prove/bench.h"
#include "engine/prove/shown_steps.h"

namespace reprise {

/// What comes of a replay without the action of one step. Its checks stay.
enum class OmissionOutcome { Untried, Unnoticed, StepFails, CheckFails };

/// By position, for each step that acts on the app. `durations` tells how long each step takes in a sound
/// replay. No replay starts once `budget` is used up.
std::map<std::size_t, OmissionOutcome>
leaveOutEachStep(const std::vector<Entry>& entries, const std::vector<std::chrono::milliseconds>& durations,
                 std::chrono::milliseconds budget, const ProofBench& bench);

} // namespace reprise
