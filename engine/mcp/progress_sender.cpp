#include "engine/mcp/progress_sender.h"

#include "formats/base/text.h"

namespace reprise {

ProgressSender::ProgressSender(json::value token, Send send, ProgressPace pace)
    : token_(std::move(token)), send_(std::move(send)), pace_(pace),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void ProgressSender::report(const std::string& message) {
    const std::lock_guard lock(mutex_);
    message_ = clipped(message, 200);
    isNew_ = true;
    reported_.notify_one();
}

void ProgressSender::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    for (std::int64_t count = 1;; ++count) {
        reported_.wait_for(lock, stop, pace_.longestGap, [this] { return isNew_; });
        if (stop.stop_requested())
            return;
        isNew_ = false;
        const ProgressNotification notification{
            jsonRpcVersion, ProgressNotification::methodName, {token_, count, message_}};
        lock.unlock();
        send_(compactJson(toJsonValue(notification)));
        lock.lock();
        reported_.wait_for(lock, stop, pace_.shortestGap, [] { return false; });
    }
}

} // namespace reprise
