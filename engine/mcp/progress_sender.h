#pragma once

#include "engine/mcp/json_rpc.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace reprise {

struct ProgressPace {
    /// Of the reports in this time, only the last is sent.
    std::chrono::milliseconds shortestGap{250};
    /// A call with nothing new says so this often, because clients may take progress as a reason to wait on.
    std::chrono::milliseconds longestGap{5000};
};

/// Sends the progress notifications of one call, from a thread of its own, until it is destroyed.
class ProgressSender {
public:
    using Send = std::function<void(const std::string& notification)>;

    ProgressSender(json::value token, Send send, ProgressPace pace = {});

    /// It never waits for the client. Thread-safe.
    void report(const std::string& message);

private:
    void run(const std::stop_token& stop);

    const json::value token_;
    const Send send_;
    const ProgressPace pace_;
    std::mutex mutex_;
    std::condition_variable_any reported_;
    std::string message_ = "Waiting";
    bool isNew_ = false;
    std::jthread thread_;
};

} // namespace reprise
