#pragma once

#include "formats/model/result.h"

#include <map>
#include <memory>
#include <optional>

namespace reprise {

/// The results of steps, by their positions. Most of a long run's differ only in their time, so neighbours
/// share the rest.
class StepResults {
public:
    void set(std::size_t at, StepResult result);
    std::optional<StepResult> find(std::size_t at) const;
    bool contains(std::size_t at) const { return kept_.contains(at); }
    bool empty() const { return kept_.empty(); }
    /// The position after the last result.
    std::size_t end() const { return empty() ? 0 : kept_.rbegin()->first + 1; }
    void eraseFrom(std::size_t at) { kept_.erase(kept_.lower_bound(at), kept_.end()); }

    bool operator==(const StepResults&) const = default;

private:
    struct Kept {
        std::optional<double> ms;
        std::shared_ptr<const StepResult> withoutTime;

        bool operator==(const Kept& other) const {
            return ms == other.ms && *withoutTime == *other.withoutTime;
        }
    };

    std::map<std::size_t, Kept> kept_;
};

} // namespace reprise
