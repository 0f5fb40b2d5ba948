#pragma once

#include "engine/tools/tool.h"

#include <deque>
#include <map>

namespace reprise {

/// Lets a call with a `_key` act once, however often it is sent. Thread-safe.
class KeyedCalls {
public:
    struct Limits {
        std::size_t keys = 10'000;
        /// Of arguments and results. A key outlives its result, so that a late resend is refused and does not
        /// act.
        std::size_t bytes = std::size_t{16} << 20;
    };

    struct Call {
        std::string tool;
        json::value arguments;

        bool operator==(const Call&) const = default;
    };

    KeyedCalls() = default;
    explicit KeyedCalls(Limits limits) : limits_(limits) {}

    /// Runs `act`, or gives the result of the call that had this key first, once that has ended. A call that
    /// is refused, or is cancelled before it has acted, leaves its key free. Throws Refusal.
    Reply once(const std::string& key, const Call& call, const Cancelled& cancelled,
               const std::function<Reply()>& act);

private:
    struct Record {
        Call call;
        bool isRunning = true;
        /// Neither is set if the call did not act.
        std::optional<Reply> reply;
        std::optional<std::string> fault;
        std::size_t bytes = 0;
    };

    /// Null once the key is the caller's own. Otherwise the ended call that has acted under it.
    std::shared_ptr<const Record> claim(const std::string& key, const Call& call, const Cancelled& cancelled);
    void finish(const std::string& key, std::optional<Reply> reply = {},
                std::optional<std::string> fault = {});
    void forgetOldest();

    Limits limits_;
    std::mutex mutex_;
    std::condition_variable ended_;
    /// Null for a key whose result has been dropped.
    std::map<std::string, std::shared_ptr<Record>> records_;
    /// The keys of the calls that have acted, the oldest first. The first `dropped_` have no result any more.
    std::deque<std::string> order_;
    std::size_t dropped_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace reprise
