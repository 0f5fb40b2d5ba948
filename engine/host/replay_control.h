#pragma once

#include "engine/host/palette_state.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace reprise {

/// Paces the replay that the person has started: fast, slow, paused or a step at a time. The palette's thread
/// steers it while the replay's thread waits in `beforeStep`. Thread-safe.
class ReplayControl {
public:
    explicit ReplayControl(std::function<void()> onChange) : onChange_(std::move(onChange)) {}

    /// `ofRecording` says that it is the listed steps that run, and not a test from a file.
    void begin(bool ofRecording);
    void end();
    /// Waits until the step at this index may run. False stops the replay.
    bool beforeStep(std::size_t index);
    bool isStopped() const;
    ReplayProgress progress() const;

    /// The speed stays for later replays.
    void setSpeed(ReplaySpeed speed);
    void setPaused(bool paused);
    /// Lets one step run although the replay is paused.
    void allowStep();
    /// Gets the index of the step that is next.
    using Errand = std::function<void(std::size_t)>;
    /// Has the replay's thread do this between two steps. False if no replay is running.
    bool betweenSteps(Errand errand);
    void stop();
    /// Stops this replay and every later one.
    void stopForGood();

private:
    void change(const std::function<void()>& how);

    std::function<void()> onChange_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    ReplayProgress progress_;
    bool stopped_ = false;
    bool stoppedForGood_ = false;
    int allowedSteps_ = 0;
    std::deque<Errand> errands_;
};

} // namespace reprise
