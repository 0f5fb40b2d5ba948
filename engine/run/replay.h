#pragma once

#include "engine/log/journal.h"
#include "engine/run/step_runner.h"

namespace reprise {

struct ReplayPlan {
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;
    /// As a test: an unexpected dialog at the end is a failure.
    bool asTest = false;
    /// Where a failure's picture and outline go, less their extensions.
    fs::path evidence;
    Cancelled cancelled;
    /// Called before each step, and may wait. False stops the replay.
    std::function<bool(std::size_t)> beforeStep;
};

/// Replays recordings, appending each step's result to the recording's events.
class Replayer {
public:
    Replayer(Driver& driver, Secrets& secrets)
        : driver_(driver), secrets_(secrets), steps_(driver, secrets) {}

    /// `passed`, `steps` and `ms`; for a failure also the step, its result and the evidence.
    json::object replay(Journal& journal, const std::string& actor, const ReplayPlan& plan);

    /// Throws Refusal for what would stop these steps halfway: a secret with no value, or a missing plugin.
    void requireRunnable(const TestHeader& header, const std::vector<Entry>& entries);

private:
    json::object runStep(const json::object& step, std::size_t at, const Cancelled& cancelled);
    void addEvidence(json::object& failure, const fs::path& stem);

    Driver& driver_;
    Secrets& secrets_;
    StepRunner steps_;
};

/// Turns a result's `checking` into the `check` number and sentence that people see.
void nameFailedCheck(json::object& result, const json::object& step, const std::string& stepNumber);

} // namespace reprise
