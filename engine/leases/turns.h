#pragma once

#include "engine/base/cancellation.h"
#include "engine/base/progress.h"
#include "engine/base/scope_guard.h"
#include "engine/leases/app_lease.h"
#include "engine/leases/coordinator.h"
#include "formats/model/actor.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace reprise {

/// Who is calling. Only the host fills in the actor, so no request can pose as the person.
struct Caller {
    Actor actor = Actor::Agent;
    Cancelled cancelled;
    /// Called before each step of a replay, which it can hold up or stop. See ReplayPlan.
    std::function<bool(std::size_t)> beforeStep;
    /// The token of the app's lease, if the call carries one.
    std::string lease;
    OnProgress onProgress;
};

/// Whose turn it is on the app: its lease, and the one call that may act at a time. Thread-safe.
class Turns {
public:
    struct Hooks {
        std::function<std::int64_t()> clock;
        /// What the person is doing and how it ends, or nothing. It must not call back.
        std::function<std::string()> personIsBusy;
        /// Called with no lock held.
        std::function<void(const LeaseEvent&)> onEvent;
    };

    explicit Turns(Hooks hooks) : hooks_(std::move(hooks)) {}

    /// For the length of any call: it keeps the lease that it carries alive.
    ScopeGuard visit(const Caller& caller);
    /// For the length of a call that acts. Refuses with BUSY. `replays` says that it works through steps.
    ScopeGuard take(const Caller& caller, const std::string& tool, bool replays);
    /// Why this caller may not change anything now, if it may not.
    std::optional<std::string> whyNot(const Caller& caller);
    void requireAllowed(const Caller& caller);

    /// Each gives the lease as `session` shows it, and only `lease` its token. They throw Refusal.
    AppLease lease(const Caller& caller, const std::string& owner, std::int64_t ttl, std::int64_t waitMs);
    AppLease renew(const std::string& token, std::optional<std::int64_t> ttl);
    void release(const std::string& token);
    /// The holder and the line.
    std::optional<AppLease> describe();

    bool isLeased();
    bool isReplaying() const;
    /// No call is acting.
    bool isFree() const;
    /// Ends the thread that watches for expiry, whose events need the rest of the session.
    void stop() { watcher_ = {}; }

private:
    struct RunningCall {
        Actor actor = Actor::Agent;
        std::string tool;
        std::int64_t since = 0;
        bool replays = false;
    };

    template <class Work>
    auto transact(const Work& work);
    std::optional<std::string> whyRefused(Coordinator& leases, const Caller& caller) const;
    std::string describeHolder(Coordinator& leases) const;
    std::string whyLost(const std::string& token) const;
    void watchForExpiry(const std::stop_token& stop);

    Hooks hooks_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::uint64_t changes_ = 0;
    Ledger ledger_;
    std::optional<RunningCall> runningCall_;
    std::once_flag watching_;
    std::jthread watcher_;
};

} // namespace reprise
