#pragma once

#include "engine/app/driver.h"
#include "engine/log/journal.h"
#include "engine/run/secrets.h"

namespace reprise {

/// Notes in the live recording what the app showed after each step, for a proof. Thread-safe.
class ScreenNotes {
public:
    ScreenNotes(const Driver& driver, const Secrets& secrets, Journal& journal)
        : driver_(driver), secrets_(secrets), journal_(journal) {}

    void handle(const wire::ScreenChanged& changed);
    /// A step has joined the recording at this position. An agent's screen was reported before that.
    void stepJoined(std::size_t at);

private:
    void log(events::ScreenSeen seen, const ScreenLines& screen, std::int64_t recording);

    const Driver& driver_;
    const Secrets& secrets_;
    Journal& journal_;
    std::mutex mutex_;
    ScreenLines current_;
    wire::ScreenMoment moment_ = wire::ScreenMoment::BetweenSteps;
    /// The app still runs in which an agent made the last step that joined.
    bool followsJoinedStep_ = false;
    /// What leads from `current_` back to the screen before the last step.
    ScreenDelta toBeforeStep_;
    /// What the screens of this recording add up to.
    ScreenLines logged_;
    std::int64_t loggedIn_ = 0;
};

} // namespace reprise
