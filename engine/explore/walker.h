#pragma once

#include "engine/explore/explored_app.h"
#include "engine/explore/screen_model.h"
#include "engine/explore/walked_path.h"

#include <atomic>

namespace reprise {

struct ExploreSettings {
    static constexpr std::int64_t largestSeed = 999'999'999;

    std::chrono::milliseconds time = std::chrono::minutes(1);
    std::int64_t seed = 1;
    std::size_t jobs = 1;
    ExploreStrategy strategy = ExploreStrategy::Guided;
    std::vector<Check> invariants;
    std::vector<Aim> avoid;
    std::size_t mostActions = SIZE_MAX;
};

/// What the walks have noticed beside faults. Hold `mutex` to use it.
struct WalkRemarks {
    std::mutex mutex;
    std::vector<Blemish> blemishes;
    /// Positions in the settings.
    std::set<std::size_t> avoided;
    std::set<std::size_t> checkedInvariants;
    /// Why an invariant's check was refused.
    std::map<std::size_t, std::string> refusedInvariants;
    /// Why no walk can begin there, by the position of the start.
    std::map<std::size_t, StepResult> failedStarts;
};

/// What all jobs have in common.
struct SharedWalks {
    const ExploreSettings& settings;
    const ExploreBench& bench;
    std::int64_t deadline = 0;
    /// Is called after each action.
    std::function<void()> onAction;
    ScreenModel model{settings.strategy};
    Sightings sightings;
    WalkRemarks remarks;
    std::atomic<std::size_t> actions = 0;
    std::atomic<std::size_t> walks = 0;

    bool isOver() const {
        return bench.clock() >= deadline || actions >= settings.mostActions || isCancelled(bench.cancelled);
    }
};

/// One job: it starts an app, walks through it for a while, and starts it again, until the time is up.
void walkUntilDeadline(SharedWalks& shared, std::size_t job);

} // namespace reprise
