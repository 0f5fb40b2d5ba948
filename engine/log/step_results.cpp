#include "engine/log/step_results.h"

#include <utility>

namespace reprise {

void StepResults::set(std::size_t at, StepResult result) {
    const std::optional<double> ms = std::exchange(result.ms, std::nullopt);
    const auto before = kept_.find(at - 1);
    const bool isAlike = before != kept_.end() && *before->second.withoutTime == result;
    kept_[at] = {ms, isAlike ? before->second.withoutTime
                             : std::make_shared<const StepResult>(std::move(result))};
}

std::optional<StepResult> StepResults::find(std::size_t at) const {
    const auto found = kept_.find(at);
    if (found == kept_.end())
        return std::nullopt;
    StepResult result = *found->second.withoutTime;
    result.ms = found->second.ms;
    return result;
}

} // namespace reprise
