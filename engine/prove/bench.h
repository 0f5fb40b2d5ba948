#pragma once

#include "engine/base/cancellation.h"
#include "engine/base/clock.h"
#include "formats/files/entry.h"
#include "formats/model/result.h"
#include "formats/wire/readings.h"

#include <map>
#include <thread>

namespace reprise {

/// The app of one run of a proof, between two steps. What it gives has its secrets masked, and names for what
/// is particular to the run.
class ProofApp {
public:
    virtual ~ProofApp() = default;

    /// Nothing if the app has gone or does not respond.
    virtual std::optional<wire::WholeScreen> readScreen(bool withChecks) = 0;
    /// Waits for the timers that the last step has started, if `reprise test` would.
    virtual void awaitTimers() = 0;
    /// A PNG in Base64, or else empty.
    virtual std::string picture() = 0;
    /// The files in its working folder, each with its text if it is a short text.
    virtual std::map<std::string, std::optional<std::string>> files() = 0;
};

/// One run of a test in a fresh app.
struct ProofRun {
    std::vector<Entry> entries;
    /// It is as `reprise test` makes it: with its limit of time, a judged exit and a picture of a failure.
    bool isAsTest = false;
    /// Called before the first step and after each, with the number of steps done. False ends the run.
    std::function<bool(std::size_t, ProofApp&)> between;
    /// `between` is called before a step's timers have fired, and must wait for them itself.
    bool leavesTimers = false;
};

/// What a proof needs from outside.
struct ProofBench {
    /// Whatever goes wrong is in the result.
    std::function<RunResult(const ProofRun&)> run;
    Cancelled cancelled;
    /// Is told what the next run is for.
    std::function<void(const std::string&)> onProgress = [](const std::string&) {};
    /// Milliseconds since 1970.
    std::function<std::int64_t()> clock = steadyClock;
    std::function<void(std::chrono::milliseconds)> pause = [](auto time) {
        std::this_thread::sleep_for(time);
    };

    std::chrono::milliseconds since(std::int64_t start) const {
        return std::chrono::milliseconds(clock() - start);
    }
};

} // namespace reprise
