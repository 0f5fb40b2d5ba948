#include "engine/repair/fewest_steps.h"

#include <algorithm>

namespace reprise {

Picks fewestSteps(Picks failing, const StepCutting& cutting) {
    std::set<Picks> tried;
    const std::size_t kept = cutting.keepsLast ? 1 : 0;
    // Tries to do without each stretch of `size` steps, from the end.
    const auto sweep = [&](std::size_t size, std::size_t stride) {
        for (std::size_t end = failing.size() - kept; end >= size && !isCancelled(cutting.cancelled);) {
            Picks fewer;
            for (std::size_t at = 0; at < failing.size(); ++at)
                if (at < end - size || at >= end || cutting.untried.contains(failing[at]))
                    fewer.push_back(failing[at]);
            const bool isNew = !fewer.empty() && fewer != failing && tried.insert(fewer).second;
            if (const std::optional<Picks> ran = isNew ? cutting.attempt(fewer) : std::nullopt) {
                failing = *ran;
                end = std::min(end - size, failing.size() - kept);
            } else {
                end -= std::min(end, stride);
            }
        }
    };
    for (std::size_t size = failing.size() / 2; size > 4; size /= 2)
        sweep(size, size);
    for (std::size_t before = 0; before != failing.size();) {
        before = failing.size();
        for (const std::size_t size : {4, 1, 2, 3})
            sweep(size, size == 4 ? 2 : 1);
    }
    return failing;
}

} // namespace reprise
