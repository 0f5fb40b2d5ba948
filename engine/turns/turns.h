#pragma once

#include "engine/run/driver.h"
#include "engine/turns/coordinator.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace reprise {

/// Who is calling. Only the host fills in the actor, so no request can pose as the person.
struct Caller {
    std::string actor;
    Cancelled cancelled;
    /// Paces a replay. See ReplayPlan.
    std::function<bool(std::size_t)> beforeStep;
    /// The token of the app's lease, if the call carries one.
    std::string lease;
};

/// Whose turn it is on the app: its lease, and the one call that may act at a time. Thread-safe.
class Turns {
public:
    struct Surroundings {
        std::function<std::int64_t()> clock;
        /// What the person is doing and how it ends, or nothing. It must not call back.
        std::function<std::string()> personIsBusy;
        /// Called with no lock held.
        std::function<void(const LeaseEvent&)> onEvent;
    };

    /// Ends something when it goes out of scope.
    class [[nodiscard]] Scope {
    public:
        explicit Scope(std::function<void()> end) : end_(std::move(end)) {}
        ~Scope() { end_(); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        std::function<void()> end_;
    };

    explicit Turns(Surroundings surroundings) : surroundings_(std::move(surroundings)) {}

    /// For the length of any call: it keeps the lease that it carries alive.
    Scope visit(const Caller& caller);
    /// For the length of a call that acts. Refuses with BUSY. `replays` says that it works through steps.
    Scope take(const Caller& caller, const std::string& doing, bool replays);
    /// Why this caller may not change anything now, if it may not.
    std::optional<std::string> whyNot(const Caller& caller);
    void requireAllowed(const Caller& caller);

    /// Each gives the lease as `session` shows it, and only `lease` its token. They throw Refusal.
    json::object lease(const Caller& caller, const std::string& owner, std::int64_t ttl, std::int64_t waitMs);
    json::object renew(const std::string& token, std::optional<std::int64_t> ttl);
    void release(const std::string& token);
    /// The holder and the line, or null.
    json::value describe();

    bool isLeased();
    bool isReplaying() const;
    /// No call is acting.
    bool isFree() const;
    /// Ends the thread that watches for expiry, whose events need the rest of the session.
    void stop() { watcher_ = {}; }

private:
    struct Acting {
        std::string actor;
        std::string doing;
        std::int64_t since = 0;
        bool replays = false;
    };

    template <class Work>
    auto transact(const Work& work);
    std::optional<std::string> obstacle(Coordinator& now, const Caller& caller) const;
    std::string occupant(Coordinator& now) const;
    std::string whyLost(const std::string& token) const;
    void watch(const std::stop_token& stop);

    Surroundings surroundings_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::uint64_t changes_ = 0;
    Ledger ledger_;
    std::optional<Acting> acting_;
    std::once_flag watching_;
    std::jthread watcher_;
};

} // namespace reprise
