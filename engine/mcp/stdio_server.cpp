#include "engine/mcp/stdio_server.h"

namespace reprise {
namespace {

constexpr std::size_t mostMessagesAtOnce = 256;
/// A call has this long to itself, so quick calls act and are answered in the order in which they came.
constexpr std::chrono::milliseconds headStart{250};

void awaitChange(ChangeSignal& signal, const Cancelled& cancelled, const std::function<bool()>& condition) {
    while (!signal.waitUntil(std::chrono::hours(1), cancelled, condition) && !isCancelled(cancelled)) {
    }
}

} // namespace

void StdioServer::run() {
    for (std::string line; readLine(line);)
        if (line.size() > largestRequest || line.find_first_not_of(" \t\r") != std::string::npos)
            start(std::move(line));
    inputEndedAt_ = setting_.clock();
    awaitChange(changed_, {}, [this] { return countUnfinished() == 0; });
}

/// Like getline, but it notices `stop` while the input is silent.
bool StdioServer::readLine(std::string& line) {
    for (std::size_t searched = 0; unread_.find('\n', searched) == std::string::npos;) {
        // The rest of a line that is too long is dropped as it comes.
        unread_.resize(std::min(unread_.size(), largestRequest + 1));
        searched = unread_.size();
        const InputRead read = setting_.read(unread_, setting_.stop);
        if (read == InputRead::Cancelled || (read == InputRead::End && unread_.empty()))
            return false;
        if (read == InputRead::End)
            unread_ += '\n';
    }
    line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return true;
}

void StdioServer::start(std::string line) {
    hasClient_ = true;
    awaitChange(changed_, {}, [this] { return countUnfinished() < mostMessagesAtOnce; });
    std::unique_lock lock(messagesMutex_);
    Message& message = messages_.emplace_back();
    lock.unlock();
    message.thread = std::jthread([this, &message, line = std::move(line)] { handle(message, line); });
    awaitChange(changed_, {}, [&] { return message.isKnown.load(); });
    if (!message.isCall || !setting_.isAppStarting())
        changed_.waitUntil(headStart, {}, [&] { return message.isDone.load(); });
}

void StdioServer::handle(Message& message, const std::string& line) {
    const McpResponse response =
        protocol_.handle({.body = line,
                          .disconnected = [&] { return isAbandoned(message); },
                          .notify = std::bind_front(&StdioServer::send, this),
                          .beforeCall = [&](const CallControl& control) { awaitTurn(message, control); }});
    message.isKnown = true;
    changed_.notify();
    if (!response.body.empty())
        send(response.body);
    message.isDone = true;
    changed_.notify();
}

void StdioServer::awaitTurn(Message& message, const CallControl& control) {
    message.isCall = true;
    message.isKnown = true;
    changed_.notify();
    if (control.onProgress && setting_.isAppStarting())
        control.onProgress("Starting the app");
    message.runsSince = never;
    awaitChange(changed_, control.cancelled, [&] { return !setting_.isAppStarting() && !isHeldUp(message); });
    message.runsSince = setting_.clock();
}

bool StdioServer::isHeldUp(const Message& message) {
    const std::int64_t now = setting_.clock();
    const std::lock_guard lock(messagesMutex_);
    for (auto earlier = messages_.begin(); &*earlier != &message; ++earlier)
        if (earlier->isCall && !earlier->isDone && now < earlier->runsSince + headStart.count())
            return true;
    return false;
}

bool StdioServer::isAbandoned(const Message& message) const {
    if (isCancelled(setting_.stop))
        return true;
    const std::int64_t endedAt = inputEndedAt_;
    return endedAt != never &&
           (setting_.isOutputClosed() ||
            setting_.clock() >= std::max(endedAt, message.runsSince.load()) + graceAfterInput.count());
}

/// It also forgets the others. A message that is done takes no lock, so its thread can be joined under one.
std::size_t StdioServer::countUnfinished() {
    const std::lock_guard lock(messagesMutex_);
    messages_.remove_if([](const Message& message) { return message.isDone.load(); });
    return messages_.size();
}

void StdioServer::send(const std::string& line) {
    const std::lock_guard lock(outputMutex_);
    setting_.writeLine(line);
}

} // namespace reprise
