#pragma once

#include "engine/prove/bench.h"
#include "engine/prove/comparison.h"

namespace reprise {

/// Why a test does not replay as it was shown.
struct Mismatch {
    enum class Kind { Differs, NeedsTime, ChangesLate, Fails };

    Kind kind = Kind::Differs;
    /// Nothing if the app did not start, or the proof was stopped.
    std::optional<std::size_t> at;
    LineSet lines;
    /// What the replay showed, and its picture in Base64.
    ScreenLines replayed;
    std::string png;
    /// For `Fails`.
    RunResult failure;
    /// Each run has met it.
    bool isSteady = true;
    /// For `Fails`: every step had passed, and the app failed while it was left alone.
    bool isAfterLastStep = false;
    /// The step after which the two sides were seen, if that is a later one than `at`.
    std::optional<std::size_t> shownAt;
    /// For `NeedsTime`: the step whose effects come too late.
    std::size_t slowStep = 0;
};

/// Replays a test until it is known whether it does what was shown.
class Replays {
public:
    /// The screens of `steps` must have been made comparable.
    Replays(StepsToProve steps, const ProofBench& bench)
        : steps_(std::move(steps)), bench_(bench), comparison_(steps_) {}
    Replays(const Replays&) = delete;
    Replays& operator=(const Replays&) = delete;

    std::optional<Mismatch> findMismatch();
    /// Waits until the app has what was shown after this step, as far as the replays so far have had it.
    void awaitShown(std::size_t at, ProofApp& app) const;
    /// How long each step took in the last fast replay.
    const std::vector<std::chrono::milliseconds>& durations() const { return durations_; }

private:
    RunResult replayFast(const LineSet& awaitedAtEnd = {});
    void replayPatiently();
    std::optional<Mismatch> confirmDifference();
    std::optional<Mismatch> findLackOfTime();
    std::optional<Mismatch> findLateChange();
    std::size_t patientRunsAt(std::size_t at) const;

    const StepsToProve steps_;
    const ProofBench& bench_;
    Comparison comparison_;
    std::vector<std::chrono::milliseconds> durations_;
    /// By position, what the fast replays have left to wait for.
    std::map<std::size_t, LineSet> lacksOfFastRuns_;
    /// By position, of the app as a replay gave up waiting.
    std::map<std::size_t, std::string> pictures_;
};

/// Moves each screen behind the waits that follow its step, because it was seen after them, and takes out
/// times of day. Dates go too if the screen is from another day.
void makeComparable(StepsToProve& steps, std::int64_t now);
/// Gives the steps the screens of a run with a pause after each step, in place of any that they have.
void takeScreensFromRun(StepsToProve& steps, const ProofBench& bench);
/// Whether a replay of these steps comes to agree with what was shown at `at` about all of these lines.
bool reachesShown(const StepsToProve& steps, std::size_t at, const LineSet& lines, const ProofBench& bench);

/// Whether the app is at rest after this step, so that a replay may linger there.
bool isRestingPoint(const StepsToProve& steps, std::size_t at);
/// How long a replay lingers where it must see all of a step's effects.
constexpr std::chrono::milliseconds restingTime{250};

} // namespace reprise
