#pragma once

#include <chrono>
#include <vector>

namespace reprise {

/// How long one step took in the runs of one build.
using StepTimes = std::vector<std::chrono::milliseconds>;

/// With fewer times on either side, a step that seems slower is only suspected.
inline constexpr std::size_t timesToConfirm = 10;

/// Whether the best of `slow` is clearly worse than nearly all of `fast`. Load only ever adds time, so one
/// quick run clears a build.
bool seemsSlower(const StepTimes& slow, const StepTimes& fast);

} // namespace reprise
