#pragma once

#include <mutex>
#include <string>

namespace reprise {

/// Lets one call at a time act on the app. Thread-safe.
class Turns {
public:
    class Turn {
    public:
        explicit Turn(Turns& turns) : turns_(turns) {}
        ~Turn();
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

    private:
        Turns& turns_;
    };

    /// Refuses with BUSY while another call has the turn. `replays` says that it works through a recording.
    Turn take(const std::string& actor, const std::string& doing, bool replays);
    bool isReplaying() const;
    bool isFree() const;

private:
    mutable std::mutex mutex_;
    std::string holder_;
    bool replaying_ = false;
};

} // namespace reprise
