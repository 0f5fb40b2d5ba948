#include "engine/leases/turns.h"

#include "engine/base/scope_guard.h"
#include "engine/os/random.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

constexpr const char* app = "app";

const Claim* holderIn(Coordinator& leases) {
    const auto found = leases.ledger().resources.find(app);
    return found == leases.ledger().resources.end() || found->second.holders.empty()
               ? nullptr
               : &found->second.holders.front();
}

AppLease describeLease(const Claim& claim) {
    return {.owner = claim.owner, .since = isoTime(claim.since), .ttlMs = claim.ttl};
}

} // namespace

template <class Work>
auto Turns::transact(const Work& work) {
    std::vector<LeaseEvent> events;
    // Declared before the lock, so that it runs after the lock has gone, even if the work throws.
    const ScopeGuard publish([&] {
        for (const auto& event : events)
            hooks_.onEvent(event);
    });
    const std::lock_guard lock(mutex_);
    const Ledger before = ledger_;
    ledger_.resources[app].closed = runningCall_ || !hooks_.personIsBusy().empty();
    Coordinator leases(ledger_, appPolicy, hooks_.clock(), {});
    const ScopeGuard collect([&] {
        events = leases.events();
        changes_ += ledger_ == before ? 0 : 1;
        changed_.notify_all();
    });
    return work(leases);
}

std::string Turns::whyLost(const std::string& token) const {
    const auto loss = std::ranges::find(ledger_.losses, token, &Loss::key);
    return loss == ledger_.losses.end() ? "this host has no lease with that token"
                                        : "your lease is over: " + loss->why;
}

std::string Turns::describeHolder(Coordinator& leases) const {
    if (const Claim* holder = holderIn(leases))
        return "leased by " + holder->owner + " since " + localTime(holder->since, "%T");
    if (runningCall_ && runningCall_->actor == Actor::Person && runningCall_->replays)
        return "the person is replaying steps in the palette. That ends by itself, or when they press Stop";
    if (runningCall_)
        return "leased by " + nameOf(runningCall_->actor) + " since " + localTime(runningCall_->since, "%T") +
               ", for one call of " + runningCall_->tool;
    return {};
}

std::optional<std::string> Turns::whyRefused(Coordinator& leases, const Caller& caller) const {
    const Claim* holder = holderIn(leases);
    if (caller.actor == Actor::Person || (holder ? holder->key == caller.lease : caller.lease.empty()))
        return std::nullopt;
    if (caller.lease.empty())
        return describeHolder(leases);
    return holder ? describeHolder(leases) + "; " + whyLost(caller.lease)
                  : whyLost(caller.lease) + ". Take a new one with `session` lease";
}

std::optional<std::string> Turns::whyNot(const Caller& caller) {
    return transact([&](Coordinator& leases) { return whyRefused(leases, caller); });
}

void Turns::requireAllowed(const Caller& caller) {
    if (const auto why = whyNot(caller))
        throw busy(*why);
}

ScopeGuard Turns::visit(const Caller& caller) {
    const bool holds = !caller.lease.empty() &&
                       transact([&](Coordinator& leases) { return leases.touch(app, caller.lease, 1); });
    return ScopeGuard([this, holds, token = caller.lease] {
        if (holds)
            transact([&](Coordinator& leases) { return leases.touch(app, token, -1); });
    });
}

ScopeGuard Turns::take(const Caller& caller, const std::string& tool, bool replays) {
    transact([&](Coordinator& leases) {
        if (const auto why = whyRefused(leases, caller))
            throw busy(*why);
        if (runningCall_)
            throw busy(
                describeHolder(leases) +
                (holderIn(leases) ? ", and its call of " + runningCall_->tool + " is still running" : ""));
        runningCall_ = {caller.actor, tool, leases.now(), replays};
    });
    return ScopeGuard([this] {
        transact([&](Coordinator& leases) {
            runningCall_.reset();
            leases.change(app, [&](Resource& resource) { resource.closed = !hooks_.personIsBusy().empty(); });
        });
    });
}

AppLease Turns::lease(const Caller& caller, const std::string& owner, std::int64_t ttl, std::int64_t waitMs) {
    std::call_once(watching_, [this] {
        watcher_ = std::jthread([this](const std::stop_token& stop) { watchForExpiry(stop); });
    });
    std::string token = randomHex(16);
    const std::int64_t deadline = transact([&](Coordinator& leases) {
        if (leases.holding(app, caller.lease))
            token = caller.lease;
        leases.acquire(app, {token, owner, ttl}, waitMs > 0);
        return leases.now() + waitMs;
    });
    while (true) {
        const bool gaveUp = caller.cancelled && caller.cancelled();
        std::uint64_t seen = 0;
        auto granted = transact([&](Coordinator& leases) -> std::optional<AppLease> {
            seen = changes_;
            if (const Claim* claim = leases.holding(app, token))
                return describeLease(*claim);
            if (leases.now() < deadline && !gaveUp)
                return std::nullopt;
            leases.leave(app, token);
            const std::string person = hooks_.personIsBusy();
            throw busy(person.empty() || holderIn(leases) ? describeHolder(leases) : person);
        });
        if (granted) {
            granted->token = token;
            return *granted;
        }
        // Nothing announces that the person has finished, or that the caller has hung up, so this polls.
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, cancellationInterval, [&] { return changes_ != seen; });
    }
}

AppLease Turns::renew(const std::string& token, std::optional<std::int64_t> ttl) {
    return transact([&](Coordinator& leases) {
        if (!leases.touch(app, token, 0))
            throw busy(whyRefused(leases, {.actor = Actor::Agent, .lease = token}).value_or(""));
        if (ttl)
            leases.extend(app, token, *ttl);
        return describeLease(*holderIn(leases));
    });
}

void Turns::release(const std::string& token) {
    transact([&](Coordinator& leases) {
        if (!leases.release(app, token))
            throw busy(whyRefused(leases, {.actor = Actor::Agent, .lease = token}).value_or(""));
    });
}

std::optional<AppLease> Turns::describe() {
    return transact([&](Coordinator& leases) -> std::optional<AppLease> {
        const Claim* holder = holderIn(leases);
        if (!holder)
            return std::nullopt;
        AppLease lease = describeLease(*holder);
        lease.idleMs = holder->calls > 0 ? 0 : leases.now() - holder->lastSeen;
        Strings& line = lease.line.emplace();
        for (const auto& waiter : ledger_.resources[app].line)
            line.push_back(waiter.owner);
        return lease;
    });
}

void Turns::watchForExpiry(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::uint64_t seen = 0;
        const std::int64_t wait = transact([&](Coordinator& leases) {
            seen = changes_;
            return leases.nextDeadline().value_or(leases.now() + 3'600'000) - leases.now();
        });
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, stop, std::chrono::milliseconds(wait), [&] { return changes_ != seen; });
    }
}

bool Turns::isLeased() {
    return transact([](Coordinator& leases) { return holderIn(leases) != nullptr; });
}

bool Turns::isFree() const {
    const std::lock_guard lock(mutex_);
    return !runningCall_;
}

bool Turns::isReplaying() const {
    const std::lock_guard lock(mutex_);
    return runningCall_ && runningCall_->replays;
}

} // namespace reprise
