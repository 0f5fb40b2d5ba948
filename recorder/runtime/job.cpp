#include "recorder/runtime/job.h"

#include "formats/base/refusal.h"
#include "recorder/runtime/barrier.h"
#include "recorder/runtime/link.h"
#include "recorder/runtime/loop.h"
#include "recorder/runtime/remote_content.h"
#include "recorder/runtime/strings.h"

namespace reprise::probe {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

// Once input is out, its direct effects (a submenu, an editor) get this long however short the timeout.
constexpr milliseconds leastTimeAfterInput = 250ms;
// This many remedies run at once, whatever the timeout. That is enough for a deep tree or a long tab bar.
constexpr int freeRemedies = 64;

} // namespace

Job::Job(Loop& loop, Link& link, wire::Request request)
    : loop_(loop), link_(link), request_(std::move(request)), timeout_(request_.timeout),
      lastSent_(request_.sent), deadline_(lastSent_ + locateTimeout()), awakeSince_(wire::Clock::now()) {}

/// Repair uses a short timeout, because it expects some targets to be missing. The input still gets its whole
/// time.
milliseconds Job::locateTimeout() const {
    const auto* run = std::get_if<wire::RunStep>(&request_.operation);
    return run ? std::min(timeout_, run->locateTimeout.value_or(timeout_)) : timeout_;
}

void Job::captureFrame() {
    // A trace never fails a step.
    guarded("a trace frame", [this] {
        if (const auto makeFrame = std::exchange(frameSource, {}))
            send(wire::FrameCaptured{request_.id, makeFrame()});
    });
}

const Strictness& Job::strictness() const {
    static const Strictness lenient;
    const auto* run = std::get_if<wire::RunStep>(&request_.operation);
    return run ? run->strictness : lenient;
}

void Job::breach(const Failure& failure) {
    if (!failure.rule || strictness().enforces(*failure.rule))
        throw Failure(failure);
    if (strictness().warnsOf(*failure.rule))
        response.breaches.push_back({*failure.rule, failure.message.toStdString()});
}

void Job::notify(wire::Notification notification) {
    link_.send(wire::Notify{std::move(notification)});
}

void Job::notifyWithResponse(wire::Notification notification) {
    link_.sendWithNext(wire::Notify{std::move(notification)});
}

void Job::noteWait(const QString& because, wire::Clock::time_point since) {
    constexpr std::size_t most = 12;
    if (!request_.trace)
        return;
    const std::string words = shortened(because, 300).toStdString();
    if (waited_.empty() || (waited_.back().because != words && waited_.size() < most))
        waited_.push_back({words});
    waited_.back().ms += std::chrono::round<milliseconds>(wire::Clock::now() - since).count();
}

Task<> Job::prepare(std::function<void()> work) {
    requireWanted();
    co_await loop_.perform(std::move(work));
}

Task<> Job::deliver(std::function<void()> input, std::function<void()> ready) {
    std::function<void()> before = [this, ready = std::move(ready)] {
        requireWanted();
        if (ready)
            ready();
        captureFrame();
        if (!std::exchange(delivered_, true)) {
            deadline_ = wire::Clock::now() +
                        std::max(locatesAfterInput ? locateTimeout() : timeout_, leastTimeAfterInput);
            resendAmendments();
        }
    };
    co_await loop_.perform(std::move(input), std::move(before));
}

void Job::resendAmendments() {
    if (delivered_)
        send(wire::InputSent{request_.id, amendments});
}

Task<> Job::finish(std::function<void()> input) {
    co_await loop_.perform(std::move(input));
}

Task<> Job::idle() {
    co_await loop_.idle(deadline_);
    co_await catchUp();
}

Task<> Job::catchUp() {
    RemoteContent* content = loop_.remoteContent();
    if (!content)
        co_return;
    content->askForReading();
    while (content->awaitsReading())
        co_await loop_.sleep(1ms);
}

Task<> Job::until(std::function<void()> look) {
    co_await catchUp();
    while (true) {
        std::optional<Failure> failure;
        try {
            look();
        } catch (Failure& thrown) {
            failure = std::move(thrown);
        }
        if (!failure)
            co_return;
        co_await recover(*failure);
    }
}

Task<> Job::untilUnlessLenient(StrictRule rule, std::function<void()> look) {
    if (strictness().enforces(rule)) {
        co_await until(std::move(look));
        co_return;
    }
    try {
        look();
    } catch (const Failure& failure) {
        breach(failure);
    }
}

Task<> Job::recover(const Failure& failure) {
    const bool free = failure.remedy && remedies_++ < freeRemedies;
    if (failure.final || (expired() && !free))
        throw Failure(failure);
    if (!failure.remedy)
        requireTimeInSlice(failure);
    const auto since = awakeSince_;
    if (failure.remedy) {
        co_await prepare(failure.remedy);
        co_await idle();
    }
    if (free)
        co_return;
    co_await pause();
    noteWait(failure.message, since);
}

void Job::requireTimeInSlice(Failure failure) {
    const auto* run = std::get_if<wire::RunStep>(&request_.operation);
    if (!run || !run->slice || delivered_ ||
        wire::Clock::now().time_since_epoch() < request_.sent + run->slice->length)
        return;
    response.sliceIsOver = failure.final = !run->slice->isLast;
    throw std::move(failure);
}

Task<> Job::pause(milliseconds usual) {
    // Pauses are short at first, and never so short that looking takes more than half of the app's time.
    const auto now = wire::Clock::now();
    const auto cost = std::min(std::chrono::ceil<milliseconds>(now - awakeSince_), 200ms);
    const auto left = std::max(std::chrono::ceil<milliseconds>(deadline_ - now), 1ms);
    const auto wait =
        std::min(std::max(std::min(milliseconds(1 << std::min(pauses_++, 4)), usual), cost), left);
    co_await loop_.sleep(wait);
    awakeSince_ = wire::Clock::now();
    co_await catchUp();
    requireWanted();
}

void Job::startPhase(milliseconds timeout) {
    requireWanted();
    timeout_ = timeout;
    awakeSince_ = wire::Clock::now();
    const auto shift = awakeSince_ + timeout - std::exchange(deadline_, awakeSince_ + timeout);
    pauses_ = 0;
    remedies_ = 0;
    // Waking the host costs more than most checks, so it is not told of a shift that is well within its
    // margin.
    if (std::chrono::abs(shift) > 20ms || locateTimeout() != timeout)
        send(wire::PhaseStarted{request_.id, timeout});
}

bool Job::lapsed() {
    const auto now = wire::Clock::now();
    lapsed_ = lapsed_ || !link_.isOpen() || (now > deadline_ && now > lastSent_ + wire::probeSilenceLimit);
    return lapsed_;
}

void Job::requireWanted() {
    if (cancelled_) {
        const Refusal refusal = callerGaveUp();
        throw Failure{.reason = refusal.reason(), .message = refusal.what(), .final = true};
    }
    if (lapsed())
        throw Failure{
            .reason = Reason::AppUnresponsive,
            .message = "the app did not respond in time. Give the step a longer 'timeout' if it is only slow",
            .final = true};
}

void Job::sendHeartbeat() {
    if (!lapsed())
        send(wire::Heartbeat{request_.id});
}

void Job::respond() {
    response.id = request_.id;
    response.delivered = delivered_;
    response.waited = std::move(waited_);
    if (delivered_ || response.result.passed || response.failedCheck)
        response.amendments = amendments;
    send(std::move(response));
}

void Job::send(const wire::ProbeMessage& message) {
    link_.send(message);
    lastSent_ = wire::Clock::now();
}

} // namespace reprise::probe
