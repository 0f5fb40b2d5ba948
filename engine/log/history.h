#pragma once

#include "engine/log/recording.h"

/// Recordings and their events as callers see them.
namespace reprise {

/// Each step with its `n`, `author`, `group` and last `result`.
json::array listSteps(const Recording& recording, std::size_t first = 0, std::size_t most = SIZE_MAX);

/// Who did what: `seq`, `rev`, `time`, `actor`, `kind` and `what`, oldest first.
json::array listHistory(std::span<const Event> events);

/// Whether it holds work that no file does and that nobody has finished.
bool isUnfinished(const Recording& recording);

} // namespace reprise
