#pragma once

#include "engine/log/journal.h"
#include "engine/run/step_runner.h"

namespace reprise {

enum class Trace { Off, OnFailure, On };
/// From "off", "on-failure" or "on".
Trace traceModeNamed(const std::string& name);

struct ReplayPlan {
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;
    /// As a test: an unexpected dialog at the end is a failure.
    bool asTest = false;
    Trace trace = Trace::Off;
    /// For all steps together; 0 is none.
    std::chrono::milliseconds limit{0};
    /// Its `evidence` is where a failure's picture, outline and trace go, less their extensions.
    Manner manner;
    /// Called before each step, and may wait. False stops the replay.
    std::function<bool(std::size_t)> beforeStep;
};

/// Replays recordings, appending each step's result to the recording's events.
class Replayer {
public:
    Replayer(Driver& driver, Secrets& secrets, StepRunner& steps)
        : driver_(driver), secrets_(secrets), steps_(steps) {}

    /// `passed`, `steps` and `ms`; for a failure also the step, its result and the evidence.
    json::object replay(Journal& journal, const std::string& actor, const ReplayPlan& plan);
    /// Throws Refusal for what would stop these steps halfway, such as a missing plugin or secret.
    void requireRunnable(const TestHeader& header, const std::vector<Entry>& entries);
    /// A step's result, also for one that is refused.
    json::object runStep(const json::object& step, std::size_t at, const Manner& manner);
    /// Fails if the app has crashed, or shows a dialog that no step has addressed.
    json::object verifyEnd(const Cancelled& cancelled);

private:
    void addEvidence(json::object& failure, const fs::path& stem);

    Driver& driver_;
    Secrets& secrets_;
    StepRunner& steps_;
};

/// Turns a result's `checking` into the `check` number and sentence that people see.
void nameFailedCheck(json::object& result, const json::object& step, const std::string& stepNumber);

} // namespace reprise
