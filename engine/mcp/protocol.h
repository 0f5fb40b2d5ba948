#pragma once

#include "engine/mcp/client.h"
#include "engine/run/driver.h"

#include <atomic>
#include <list>
#include <mutex>
#include <optional>

namespace reprise {

class Session;

constexpr std::size_t largestRequest = std::size_t{16} << 20;

struct McpRequest {
    struct Headers {
        std::optional<std::string> version;
        std::optional<std::string> method;
        std::optional<std::string> name;
    };

    std::string_view body;
    /// Absent on stdio.
    std::optional<Headers> headers;
    Cancelled disconnected;
};

struct McpResponse {
    unsigned status = 200;
    /// Empty when there is nothing to answer.
    std::string body;
};

/// Gives a `tools/call` result.
using ToolCaller =
    std::function<json::object(const std::string& name, const json::object& arguments, const Cancelled&)>;

/// Calls a session's tools as the agent.
ToolCaller agentOf(Session& session);
/// For a tool that needs no app.
json::object callWithoutHost(const std::string& name, const json::object& arguments,
                             const Cancelled& cancelled);

/// MCP in all four revisions, with no state but the calls in flight. Thread-safe.
class McpProtocol {
public:
    explicit McpProtocol(ToolCaller callTool) : callTool_(std::move(callTool)) {}

    McpResponse handle(const McpRequest& request);

private:
    struct InFlight {
        json::value id;
        std::atomic<bool> cancelled = false;
    };

    std::optional<json::object> answer(const json::value& message, const McpRequest& request,
                                       unsigned& status);
    json::object dispatch(const json::object& message, bool modern, const McpRequest& request);
    json::object call(const json::object& message, const Cancelled& disconnected);
    void cancel(const json::value& id);

    ToolCaller callTool_;
    std::mutex mutex_;
    std::list<InFlight> inFlight_;
};

} // namespace reprise
