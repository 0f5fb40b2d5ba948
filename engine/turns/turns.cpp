#include "engine/turns/turns.h"

#include "engine/system/process_id.h"
#include "formats/refusal.h"
#include "formats/text.h"

namespace reprise {
namespace {

using namespace std::chrono_literals;

constexpr const char* app = "app";

const Claim* holderIn(Coordinator& now) {
    const auto found = now.ledger().resources.find(app);
    return found == now.ledger().resources.end() || found->second.holders.empty()
               ? nullptr
               : &found->second.holders.front();
}

json::object shown(const Claim& claim) {
    return {{"owner", claim.owner}, {"since", isoTime(claim.since)}, {"ttlMs", claim.ttl}};
}

} // namespace

template <class Work>
auto Turns::transact(const Work& work) {
    std::vector<LeaseEvent> events;
    // Declared before the lock, so that it runs after the lock has gone, even if the work throws.
    const Scope publish([&] {
        for (const auto& event : events)
            surroundings_.onEvent(event);
    });
    const std::lock_guard lock(mutex_);
    const Ledger before = ledger_;
    ledger_.resources[app].closed = acting_ || !surroundings_.personIsBusy().empty();
    Coordinator now(ledger_, appPolicy, surroundings_.clock(), {});
    const Scope collect([&] {
        events = now.events();
        changes_ += ledger_ == before ? 0 : 1;
        changed_.notify_all();
    });
    return work(now);
}

std::string Turns::whyLost(const std::string& token) const {
    const auto loss = std::ranges::find(ledger_.losses, token, &Loss::key);
    return loss == ledger_.losses.end() ? "this host has no lease with that token"
                                        : "your lease is over: " + loss->why;
}

std::string Turns::occupant(Coordinator& now) const {
    if (const Claim* holder = holderIn(now))
        return "leased by " + holder->owner + " since " + localTime(holder->since, "%T");
    if (acting_ && acting_->actor == "person" && acting_->replays)
        return "the person is replaying steps in the palette. That ends by itself, or when they press Stop";
    if (acting_)
        return "leased by " + acting_->actor + " since " + localTime(acting_->since, "%T") +
               ", for one call of " + acting_->doing;
    return {};
}

std::optional<std::string> Turns::obstacle(Coordinator& now, const Caller& caller) const {
    const Claim* holder = holderIn(now);
    if (caller.actor == "person" || (holder ? holder->key == caller.lease : caller.lease.empty()))
        return std::nullopt;
    if (caller.lease.empty())
        return occupant(now);
    return holder ? occupant(now) + "; " + whyLost(caller.lease)
                  : whyLost(caller.lease) + ". Take a new one with `session` lease";
}

std::optional<std::string> Turns::whyNot(const Caller& caller) {
    return transact([&](Coordinator& now) { return obstacle(now, caller); });
}

void Turns::requireAllowed(const Caller& caller) {
    if (const auto why = whyNot(caller))
        throw busy(*why);
}

Turns::Scope Turns::visit(const Caller& caller) {
    const bool holds =
        !caller.lease.empty() && transact([&](Coordinator& now) { return now.touch(app, caller.lease, 1); });
    return Scope([this, holds, token = caller.lease] {
        if (holds)
            transact([&](Coordinator& now) { return now.touch(app, token, -1); });
    });
}

Turns::Scope Turns::take(const Caller& caller, const std::string& doing, bool replays) {
    transact([&](Coordinator& now) {
        if (const auto why = obstacle(now, caller))
            throw busy(*why);
        if (acting_)
            throw busy(occupant(now) +
                       (holderIn(now) ? ", and its call of " + acting_->doing + " is still running" : ""));
        acting_ = {caller.actor, doing, now.now(), replays};
    });
    return Scope([this] {
        transact([&](Coordinator& now) {
            acting_.reset();
            now.change(app,
                       [&](Resource& resource) { resource.closed = !surroundings_.personIsBusy().empty(); });
        });
    });
}

json::object Turns::lease(const Caller& caller, const std::string& owner, std::int64_t ttl,
                          std::int64_t waitMs) {
    std::call_once(watching_,
                   [this] { watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); }); });
    std::string token = randomHex(16);
    const std::int64_t deadline = transact([&](Coordinator& now) {
        if (now.holding(app, caller.lease))
            token = caller.lease;
        now.acquire(app, {token, owner, ttl}, waitMs > 0);
        return now.now() + waitMs;
    });
    while (true) {
        const bool gaveUp = caller.cancelled && caller.cancelled();
        std::uint64_t seen = 0;
        const auto granted = transact([&](Coordinator& now) -> std::optional<json::object> {
            seen = changes_;
            if (const Claim* claim = now.holding(app, token))
                return shown(*claim);
            if (now.now() < deadline && !gaveUp)
                return std::nullopt;
            now.leave(app, token);
            const std::string person = surroundings_.personIsBusy();
            throw busy(person.empty() || holderIn(now) ? occupant(now) : person);
        });
        if (granted) {
            json::object result{{"token", token}};
            mergeInto(result, *granted);
            return result;
        }
        // Nothing announces that the person has finished, or that the caller has hung up.
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, 100ms, [&] { return changes_ != seen; });
    }
}

json::object Turns::renew(const std::string& token, std::optional<std::int64_t> ttl) {
    return transact([&](Coordinator& now) {
        if (!now.touch(app, token, 0))
            throw busy(obstacle(now, {.actor = "agent", .lease = token}).value_or(""));
        if (ttl)
            now.extend(app, token, *ttl);
        return shown(*holderIn(now));
    });
}

void Turns::release(const std::string& token) {
    transact([&](Coordinator& now) {
        if (!now.release(app, token))
            throw busy(obstacle(now, {.actor = "agent", .lease = token}).value_or(""));
    });
}

json::value Turns::describe() {
    return transact([&](Coordinator& now) -> json::value {
        const Claim* holder = holderIn(now);
        if (!holder)
            return nullptr;
        json::object lease = shown(*holder);
        lease["idleMs"] = holder->calls > 0 ? 0 : now.now() - holder->lastSeen;
        json::array& line = lease["line"].emplace_array();
        for (const auto& waiter : ledger_.resources[app].line)
            line.emplace_back(waiter.owner);
        return lease;
    });
}

void Turns::watch(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::uint64_t seen = 0;
        const std::int64_t wait = transact([&](Coordinator& now) {
            seen = changes_;
            return now.nextDeadline().value_or(now.now() + 3'600'000) - now.now();
        });
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, stop, std::chrono::milliseconds(wait), [&] { return changes_ != seen; });
    }
}

bool Turns::isLeased() {
    return transact([](Coordinator& now) { return holderIn(now) != nullptr; });
}

bool Turns::isFree() const {
    const std::lock_guard lock(mutex_);
    return !acting_;
}

bool Turns::isReplaying() const {
    const std::lock_guard lock(mutex_);
    return acting_ && acting_->replays;
}

} // namespace reprise
