#pragma once

#include "engine/mcp/client.h"
#include "engine/mcp/http/server.h"
#include "engine/mcp/json_rpc.h"
#include "engine/mcp/tool_list.h"

#include <atomic>
#include <list>
#include <mutex>
#include <optional>

namespace reprise {

class Toolbox;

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

using ToolCaller =
    std::function<ToolResult(const std::string& name, const json::object& arguments, const Cancelled&)>;

/// Calls the tools as the agent.
ToolCaller agentOf(const Toolbox& toolbox);
/// For a tool that needs no app.
ToolResult callWithoutHost(const std::string& name, const json::object& arguments,
                           const Cancelled& cancelled);

/// MCP in all four revisions, with no state but the calls in flight. Thread-safe.
class McpProtocol {
public:
    explicit McpProtocol(ToolCaller callTool, ToolList list = ToolList::Full)
        : callTool_(std::move(callTool)), list_(list) {}

    McpResponse handle(const McpRequest& request);

private:
    struct InFlight {
        json::value id;
        std::atomic<bool> cancelled = false;
    };

    /// Nothing for a message that needs no response.
    std::optional<RpcMessage> respond(RpcMessage message, const McpRequest& request, unsigned& status);
    json::object dispatch(const RpcMessage& message, const RpcParams& params, bool isStateless,
                          const McpRequest& request);
    ToolResult callTool(const json::value& id, const RpcParams& params, const Cancelled& disconnected);
    void cancel(const json::value& id);

    ToolCaller callTool_;
    const ToolList list_;
    std::mutex mutex_;
    std::list<InFlight> inFlight_;
};

} // namespace reprise
