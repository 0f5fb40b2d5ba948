#include "engine/compare/step_times.h"

#include <algorithm>

namespace reprise {

bool seemsSlower(const StepTimes& slow, const StepTimes& fast) {
    constexpr std::chrono::milliseconds leastDifference{100};
    constexpr std::ptrdiff_t mostDisturbedRuns = 2;
    if (slow.empty())
        return false;
    const std::chrono::milliseconds best = std::ranges::min(slow);
    const std::ptrdiff_t clearlyFaster = std::ranges::count_if(fast, [&](std::chrono::milliseconds time) {
        return time + leastDifference <= best && 3 * time <= 2 * best;
    });
    return clearlyFaster > 0 && std::ssize(fast) - clearlyFaster <= mostDisturbedRuns;
}

} // namespace reprise
