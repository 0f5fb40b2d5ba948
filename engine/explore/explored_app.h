#pragma once

#include "engine/base/clock.h"
#include "engine/base/progress.h"
#include "engine/run/step_outcome.h"
#include "formats/files/entry.h"

namespace reprise {

struct StepPace {
    /// It is judged as in version 2 of the test file, and so waits for the timers that it starts.
    bool isStrict = false;
    /// Nothing for the project's usual timeout.
    std::optional<std::chrono::milliseconds> timeout;
    std::optional<std::chrono::milliseconds> locateTimeout;
    bool awaitsTimers = true;
};

struct LookAtControls {
    StepResult result;
    wire::OfferedControls offered;
};

/// A fresh app that the explorer drives. The app's errors fail nothing here, and are in the `errors` of the
/// next result. Each result has its secrets masked.
class ExploredApp {
public:
    virtual ~ExploredApp() = default;

    /// Starts it in a new home.
    virtual StepResult restart() = 0;
    virtual StepOutcome run(const Step& step, const StepPace& pace) = 0;
    /// Its texts can go into a step as they are.
    virtual LookAtControls look(const wire::ReadControls& request) = 0;
    /// Gives it a step's usual time to respond, and waits for the timers of the last step.
    virtual StepResult awaitRest() = 0;
    /// The files in its working folder, relative to that.
    virtual Strings files() = 0;
};

/// Where a walk through the app begins: at the end of a test, or with no entries in the app as it starts.
struct WalkStart {
    std::string name;
    std::vector<Entry> entries;
    bool isStrict = true;
};

/// What goes into a test beside the header of its start.
struct FindingTest {
    std::size_t start = 0;
    std::vector<Entry> entries;
    /// For the errors that the app raises on the way.
    Strings allow;
};

/// What an exploration needs from outside. Several threads call it at once.
struct ExploreBench {
    std::vector<WalkStart> starts;
    /// The app of the start at this position. It is not running yet.
    std::function<std::unique_ptr<ExploredApp>(std::size_t start)> open;
    /// As `reprise test` would run it. The name is for its evidence.
    std::function<RunResult(const FindingTest&, const std::string& name)> runAsTest;
    /// Is told of each start of an app and of each step, as the job with this number makes them.
    std::function<void(std::size_t job, const StepResult&)> logStart = [](auto, const auto&) {};
    std::function<void(std::size_t job, const StepOutcome&)> logStep = [](auto, const auto&) {};
    Cancelled cancelled;
    OnProgress onProgress = [](const std::string&) {};
    /// In milliseconds.
    std::function<std::int64_t()> clock = steadyClock;
};

} // namespace reprise
