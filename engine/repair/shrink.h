#pragma once

#include "engine/run/replay.h"

namespace reprise {

struct Shrunk {
    std::vector<Entry> entries;
    /// How the test fails; `passed` if it does not.
    json::object failure;
    std::size_t runs = 0;
};

/// The fewest steps that still fail in the same way: the same crash, or the same check with the same actual
/// value. `reset` must give the app a fresh start. `progress` hears of each shorter test.
Shrunk shrink(const std::vector<Entry>& entries, Replayer& replayer, const std::function<void()>& reset,
              const Manner& manner, const std::function<void(std::size_t steps)>& progress);

} // namespace reprise
