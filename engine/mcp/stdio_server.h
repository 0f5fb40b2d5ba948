#pragma once

#include "engine/base/change_signal.h"
#include "engine/base/clock.h"
#include "engine/mcp/protocol.h"
#include "engine/os/terminal.h"

#include <thread>

namespace reprise {

/// How long a call may go on once the input has ended. A script that pipes its requests in still reads.
constexpr std::chrono::milliseconds graceAfterInput{2000};

/// What surrounds a StdioServer.
struct StdioSetting {
    /// Cancels every call, and ends the serving.
    Cancelled stop;
    /// While it holds, tools' calls wait, and everything else is answered.
    std::function<bool()> isAppStarting = [] { return false; };
    std::function<InputRead(std::string&, const Cancelled&)> read = readStandardInput;
    std::function<void(const std::string&)> writeLine = writeOutputLine;
    std::function<bool()> isOutputClosed = isStandardOutputClosed;
    std::function<std::int64_t()> clock = steadyClock;
};

/// Serves MCP with one message on each line. Each has a thread, so that one that waits holds up no other.
class StdioServer {
public:
    StdioServer(McpProtocol& protocol, StdioSetting setting)
        : protocol_(protocol), setting_(std::move(setting)) {}

    /// Returns when the input has ended or `stop` holds, and every call has ended too.
    void run();
    /// Whether a message has come. Thread-safe.
    bool hasClient() const { return hasClient_; }

private:
    static constexpr std::int64_t never = INT64_MAX / 2;

    struct Message {
        /// The protocol knows it by its id, or is done with it. A cancellation may follow from then on.
        std::atomic<bool> isKnown = false;
        std::atomic<bool> isCall = false;
        std::atomic<std::int64_t> runsSince = never;
        std::atomic<bool> isDone = false;
        std::jthread thread;
    };

    bool readLine(std::string& line);
    void start(std::string line);
    void handle(Message& message, const std::string& line);
    void awaitTurn(Message& message, const CallControl& control);
    bool isHeldUp(const Message& message);
    bool isAbandoned(const Message& message) const;
    std::size_t countUnfinished();
    void send(const std::string& line);

    McpProtocol& protocol_;
    const StdioSetting setting_;
    std::string unread_;
    std::atomic<bool> hasClient_ = false;
    std::atomic<std::int64_t> inputEndedAt_ = never;
    ChangeSignal changed_;
    std::mutex outputMutex_;
    std::mutex messagesMutex_;
    /// Oldest first.
    std::list<Message> messages_;
};

} // namespace reprise
