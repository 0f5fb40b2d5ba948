#pragma once

#include "formats/base/enum_names.h"
#include "formats/files/ledger.h"

#include <functional>
#include <optional>

namespace reprise {

struct Policy {
    /// A lease runs from its holder's last call, and not from its grant.
    bool slides = false;
    /// The next in line takes over from a holder that has been idle this long. 0 is never.
    std::int64_t takeoverAfter = 0;
};

constexpr Policy appPolicy{true, 15'000};
constexpr Policy sharedPolicy{false, 0};

BOOST_DEFINE_ENUM_CLASS(LeaseEventKind, Granted, Queued, Extended, Released, Left, Expired, TakenOver, Ended,
                        Dropped, Orphaned)

constexpr EnumSpelling enumSpelling(LeaseEventKind /*value*/) {
    return {.separator = " "};
}

struct LeaseEvent {
    LeaseEventKind kind;
    std::string resource;
    std::string owner;
};

/// The rules of taking turns, as a state machine over a ledger at one instant. It does no I/O and reads no
/// clock. Making one brings the ledger up to `now`.
class Coordinator {
public:
    using IsAlive = std::function<bool(const std::string& process)>;
    Coordinator(Ledger& ledger, Policy policy, std::int64_t now, IsAlive isAlive);

    /// Grants the claim, or with `mayWait` puts it in line. Asking again changes nothing. Throws Refusal if
    /// waiting would close a cycle.
    void acquire(const std::string& name, Claim claim, bool mayWait);
    /// Each is false if there is no such holder, or no such waiter.
    bool extend(const std::string& name, const std::string& key, std::int64_t ttl);
    bool release(const std::string& name, const std::string& key);
    bool leave(const std::string& name, const std::string& key);
    /// Notes that the holder is active. `calls` is 1 as a call begins, -1 as it ends, and 0 for a renewal.
    bool touch(const std::string& name, const std::string& key, int calls);

    /// The person overrules a holder or a waiter. Each gives how many claims it ended; an empty owner means
    /// all.
    std::size_t end(const std::string& name, const std::string& owner);
    std::size_t drop(const std::string& name, const std::string& owner);
    /// Edits a resource. Lowering its capacity ends no lease.
    void change(const std::string& name, const std::function<void(Resource&)>& how);

    const Claim* holding(const std::string& name, const std::string& key) const;
    /// From 1; 0 if not in line.
    std::size_t position(const std::string& name, const std::string& key) const;
    /// When the next lease expires or can be taken over.
    std::optional<std::int64_t> nextDeadline() const;

    std::int64_t now() const { return now_; }
    Ledger& ledger() { return ledger_; }
    const std::vector<LeaseEvent>& events() const { return events_; }

private:
    void settle();
    void promote(const std::string& name, Resource& resource);
    std::size_t remove(const std::string& name, std::vector<Claim>& claims,
                       const std::function<bool(const Claim&)>& goes, LeaseEventKind kind,
                       const std::string& why);
    /// The waits that lead from this owner back to it, if they can never end.
    std::optional<std::string> cycleThrough(const Claim& claim) const;

    Ledger& ledger_;
    Policy policy_;
    std::int64_t now_;
    IsAlive isAlive_;
    std::vector<LeaseEvent> events_;
};

} // namespace reprise
