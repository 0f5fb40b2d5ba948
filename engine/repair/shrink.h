#pragma once

#include "engine/run/replay.h"

namespace reprise {

struct Shrunk {
    std::vector<Entry> entries;
    /// How the test fails. It has passed if there is nothing to shrink.
    StepResult failure;
    std::size_t runs = 0;
};

/// The fewest steps that still fail in the same way: the same crash, or the same check with the same actual
/// value. `reset` must give the app a fresh start. `progress` is called for each shorter test.
Shrunk shrink(const std::vector<Entry>& entries, Replayer& replayer, const std::function<void()>& reset,
              const RunOptions& options, const std::function<void(std::size_t steps)>& progress);

} // namespace reprise
