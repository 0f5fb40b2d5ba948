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
    /// An agent's step has joined the recording at this position. Its screen was reported before that.
    void stepJoined(std::size_t at);

private:
    /// With what has changed since the last screen of this recording.
    void log(events::ScreenSeen seen, std::int64_t recording);
    void logMasked(events::ScreenSeen seen);

    const Driver& driver_;
    const Secrets& secrets_;
    Journal& journal_;
    std::mutex mutex_;
    ChangingScreen current_;
    /// An agent's step has ended, and may yet join. It may take several requests, as a domain step does.
    bool awaitsJoin_ = false;
    /// The app still runs in which an agent made the last step that joined.
    bool followsJoinedStep_ = false;
    /// What has led to `current_` from the screen before the last step.
    ScreenDelta lastDelta_;
    /// The recording that got the last screen.
    std::int64_t loggedIn_ = 0;
};

} // namespace reprise
