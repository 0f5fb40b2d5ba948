#include "engine/app/pending_requests.h"

#include "formats/base/overloaded.h"

namespace reprise {
namespace {

/// Keeps what the probe reported before its response.
void complete(AppResponse& response, wire::Response last) {
    response.amendments.add(std::move(last.amendments));
    last.amendments = std::move(response.amendments);
    last.delivered = last.delivered || response.delivered;
    static_cast<wire::Response&>(response) = std::move(last);
}

} // namespace

wire::Clock::time_point PendingRequest::giveUpAt() const {
    return std::max(deadline + wire::hostSilenceLimit - wire::probeSilenceLimit,
                    lastHeard + wire::hostSilenceLimit);
}

void PendingRequest::noteCancelled() {
    isCancelled = true;
    deadline = wire::Clock::now();
}

std::string PendingRequest::describeSilence(const std::string& who, bool isConnected) const {
    const auto silence =
        std::chrono::duration_cast<std::chrono::milliseconds>(wire::Clock::now() - lastHeard);
    return who + " has not responded for " + std::to_string(silence.count()) + " ms" +
           (response.delivered ? ", since the step's input" : "") +
           (isConnected ? ". If it is only slow, give a longer 'timeout'"
                        : ": it has shut down its GUI and not exited");
}

PendingRequest& PendingRequests::add(wire::Request& request) {
    const auto now = wire::Clock::now();
    request.id = ++lastId_;
    request.sent = std::chrono::ceil<std::chrono::milliseconds>(now.time_since_epoch());
    return pending_[request.id] = {
               .timeout = request.timeout, .deadline = now + request.timeout, .lastHeard = now};
}

PendingRequest PendingRequests::take(std::int64_t id) {
    PendingRequest taken = std::move(pending_.extract(id).mapped());
    if (taken.response.isExcused && lastHeard_ <= taken.lastHeard)
        silentSince_ = taken.lastHeard;
    return taken;
}

void PendingRequests::noteHeard() {
    lastHeard_ = wire::Clock::now();
    silentSince_.reset();
}

bool PendingRequests::note(wire::ProbeMessage& message) {
    noteHeard();
    const auto update = [this](std::int64_t id, const std::function<void(PendingRequest&)>& change) {
        const auto found = pending_.find(id);
        if (found == pending_.end())
            return false;
        found->second.lastHeard = lastHeard_;
        change(found->second);
        return found->second.isComplete;
    };
    return std::visit(
        Overloaded{[&](wire::Heartbeat& heartbeat) { return update(heartbeat.id, [](PendingRequest&) {}); },
                   [&](wire::PhaseStarted& phase) {
                       return update(phase.id, [&](PendingRequest& pending) {
                           pending.timeout = phase.timeout;
                           pending.deadline = pending.lastHeard + pending.timeout;
                       });
                   },
                   [&](wire::InputSent& input) {
                       return update(input.id, [&](PendingRequest& pending) {
                           pending.deadline = pending.lastHeard + pending.timeout;
                           pending.response.delivered = true;
                           pending.response.amendments = std::move(input.amendments);
                       });
                   },
                   [&](wire::FrameCaptured& captured) {
                       return update(captured.id, [&](PendingRequest& pending) {
                           pending.response.frame = std::move(captured.frame);
                       });
                   },
                   [&](wire::Response& response) {
                       return update(response.id, [&](PendingRequest& pending) {
                           complete(pending.response, std::move(response));
                           pending.isComplete = true;
                       });
                   },
                   [](auto& /*ofNoRequest*/) { return false; }},
        message);
}

Silence PendingRequests::silenceOf(const PendingRequest& pending) const {
    return {wire::Clock::now() - std::max(pending.lastHeard, lastHeard_), lastHeard_};
}

std::optional<Silence> PendingRequests::lastingSilence() const {
    return silentSince_ ? std::optional(Silence{wire::Clock::now() - *silentSince_, lastHeard_})
                        : std::nullopt;
}

} // namespace reprise
