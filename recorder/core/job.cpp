#include "recorder/core/job.h"

#include "recorder/core/link.h"
#include "recorder/core/loop.h"

namespace reprise::probe {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

// Once input is out, its direct effects (a submenu, an editor) get this long however short the timeout.
constexpr milliseconds leastTimeAfterInput = 250ms;
// Remedies that run at once and whatever the timeout: enough for a deep tree or a long tab bar.
constexpr int freeRemedies = 64;

} // namespace

Job::Job(Loop& loop, Link& link, json::object request)
    : loop_(loop), link_(link), request_(std::move(request)), timeout_(numberAt(request_, "timeout")),
      lastSent_(milliseconds(numberAt(request_, "sent"))), deadline_(lastSent_ + timeToLook()),
      awakeSince_(wire::Clock::now()) {}

/// A repair only glances for a target. The input still gets its whole time.
milliseconds Job::timeToLook() const {
    return std::min(timeout_,
                    milliseconds(numberAt(objectAt(request_, "arguments"), "glance", timeout_.count())));
}

void Job::shoot() {
    try {
        if (const auto take = std::exchange(camera, {}))
            send({{"frame", take()}});
    } catch (const Failure&) {
        // A trace never fails a step.
    }
}

void Job::tell(const json::object& news) {
    link_.send(news);
}

void Job::noteWait(const QString& because, wire::Clock::time_point since) {
    constexpr std::size_t most = 12;
    if (!flagAt(request_, "film"))
        return;
    const std::string words = because.left(300).toStdString();
    if (waited_.empty() || (textAt(waited_.back().as_object(), "because") != words && waited_.size() < most))
        waited_.push_back(json::object{{"because", words}});
    json::object& last = waited_.back().as_object();
    last["ms"] = numberAt(last, "ms") + std::chrono::round<milliseconds>(wire::Clock::now() - since).count();
}

Task<> Job::prepare(std::function<void()> work) {
    requireWanted();
    co_await loop_.perform(std::move(work));
}

Task<> Job::deliver(std::function<void()> input, std::function<void()> ready) {
    std::function<void()> work = [this, input = std::move(input), ready = std::move(ready)] {
        requireWanted();
        if (ready)
            ready();
        shoot();
        if (!std::exchange(delivered_, true)) {
            // A menu's entries are looked for only after the click that opens it.
            const bool looksOn = textAt(objectAt(request_, "arguments"), "action").ends_with("menu");
            deadline_ = wire::Clock::now() + std::max(looksOn ? timeToLook() : timeout_, leastTimeAfterInput);
            send({{"acting", amendments}});
        }
        input();
    };
    co_await loop_.perform(std::move(work));
}

void Job::amend(const std::string& key, json::value value) {
    amendments[key] = std::move(value);
    if (delivered_)
        send({{"acting", amendments}});
}

Task<> Job::finish(std::function<void()> input) {
    co_await loop_.perform(std::move(input));
}

Task<> Job::idle() {
    co_await loop_.idle(deadline_);
}

Task<> Job::until(std::function<void()> look) {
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

Task<> Job::recover(const Failure& failure) {
    const bool free = failure.remedy && remedies_++ < freeRemedies;
    if (failure.final || (expired() && !free))
        throw Failure(failure);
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

Task<> Job::pause() {
    // Quick at first, and never so often that looking takes more than half of the app's time.
    const auto now = wire::Clock::now();
    const auto cost = std::min(std::chrono::ceil<milliseconds>(now - awakeSince_), 200ms);
    const auto left = std::max(std::chrono::ceil<milliseconds>(deadline_ - now), 1ms);
    const auto wait = std::min(std::max(milliseconds(1 << std::min(pauses_++, 4)), cost), left);
    co_await loop_.sleep(wait);
    awakeSince_ = wire::Clock::now();
    requireWanted();
}

void Job::startPhase(milliseconds timeout) {
    requireWanted();
    timeout_ = timeout;
    awakeSince_ = wire::Clock::now();
    const auto shift = awakeSince_ + timeout - std::exchange(deadline_, awakeSince_ + timeout);
    pauses_ = 0;
    remedies_ = 0;
    // Waking the host costs more than most checks, and it is patient for far longer than this.
    if (std::chrono::abs(shift) > 20ms || timeToLook() != timeout)
        send({{"phase", timeout.count()}});
}

bool Job::lapsed() {
    const auto now = wire::Clock::now();
    lapsed_ = lapsed_ || !link_.isOpen() || (now > deadline_ && now > lastSent_ + wire::probePatience);
    return lapsed_;
}

void Job::requireWanted() {
    if (cancelled_)
        throw Failure{.reason = "CANCELLED", .message = "the caller gave up", .final = true};
    if (lapsed())
        throw Failure{
            .reason = "APP_UNRESPONSIVE",
            .message = "the app did not respond in time. Give the step a longer 'timeout' if it is only slow",
            .final = true};
}

void Job::beat() {
    if (!lapsed())
        send({});
}

void Job::reply(const json::object& result) {
    send({{"result", result}, {"waited", waited_}});
}

void Job::send(json::object message) {
    message["id"] = numberAt(request_, "id");
    link_.send(message);
    lastSent_ = wire::Clock::now();
}

} // namespace reprise::probe
