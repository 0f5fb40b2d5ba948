#pragma once

#include "engine/app/driver.h"
#include "formats/wire/wire.h"

#include <map>

namespace reprise {

/// A probe has said nothing for `length`, although it has a request.
struct Silence {
    wire::Clock::duration length{};
    /// When it last said anything.
    wire::Clock::time_point lastHeard;
};

/// Whether one of several processes has a good reason for its silence, such as waiting for a child to end.
/// An empty one excuses nothing.
using IsExcused = std::function<bool(const Silence&)>;

/// A request that a probe has been sent.
struct PendingRequest {
    /// Of the wait that the probe is in.
    std::chrono::milliseconds timeout{0};
    wire::Clock::time_point deadline;
    wire::Clock::time_point lastHeard;
    bool isComplete = false;
    AppResponse response;

    /// The life of the app that it was meant for.
    std::int64_t life = 0;
    bool isCancelled = false;

    /// When the process counts as frozen, unless it is heard from first.
    wire::Clock::time_point giveUpAt() const;
    /// The probe's response is still waited for, since it tells whether input went out.
    void noteCancelled();
    /// `who` is such as "the app".
    std::string describeSilence(const std::string& who, bool isConnected) const;
};

/// The requests that one probe has yet to answer. Its owner guards it.
class PendingRequests {
public:
    /// Gives the request its id and its time.
    PendingRequest& add(wire::Request& request);
    PendingRequest take(std::int64_t id);
    /// Call it for each message of the probe. True if that has completed a request.
    bool note(wire::ProbeMessage& message);
    /// A new probe has connected.
    void noteHeard();

    Silence silenceOf(const PendingRequest& pending) const;
    /// Nothing unless a request was given up as excused, and the probe has said nothing since.
    std::optional<Silence> lastingSilence() const;

private:
    std::map<std::int64_t, PendingRequest> pending_;
    std::int64_t lastId_ = 0;
    wire::Clock::time_point lastHeard_;
    std::optional<wire::Clock::time_point> silentSince_;
};

} // namespace reprise
