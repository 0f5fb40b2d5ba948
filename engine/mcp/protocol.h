#pragma once

#include "engine/mcp/client.h"
#include "engine/mcp/http/server.h"
#include "engine/mcp/json_rpc.h"
#include "engine/mcp/tool_list.h"

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>

namespace reprise {

class Toolbox;

/// The most bytes in a tool's result, and in the responses to a batch.
constexpr std::size_t largestReply = std::size_t{32} << 20;

/// How a call that is under way hears from its client, and speaks to it.
struct CallControl {
    Cancelled cancelled;
    OnProgress onProgress;
};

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
    /// Sends a notification ahead of the response. Empty if the client can take none.
    std::function<void(const std::string&)> notify;
    /// May hold a tool's call back, which can be cancelled by then.
    std::function<void(const CallControl&)> beforeCall;
};

struct McpResponse {
    unsigned status = 200;
    /// Empty when there is nothing to answer.
    std::string body;
};

using ToolCaller =
    std::function<ToolResult(const std::string& name, const json::object& arguments, const CallControl&)>;

/// Calls the tools as the agent.
ToolCaller agentOf(const Toolbox& toolbox);
/// For a tool that needs no app.
ToolResult callWithoutHost(const std::string& name, const json::object& arguments,
                           const Cancelled& cancelled);

/// MCP in all four revisions, with no state but the calls in flight. Thread-safe.
class McpProtocol {
public:
    /// `notice` ends the instructions for the agent.
    explicit McpProtocol(ToolCaller callTool, ToolList list = ToolList::Full, std::string notice = {})
        : callTool_(std::move(callTool)), list_(list), notice_(std::move(notice)) {}

    McpResponse handle(const McpRequest& request);

private:
    struct InFlight {
        json::value id;
        std::atomic<bool> cancelled = false;
    };

    /// Nothing for a message that needs no response.
    std::optional<RpcMessage> respond(RpcMessage message, const McpRequest& request, unsigned& status,
                                      const std::optional<RpcError>& fault);
    McpResponse respondToBatch(const json::array& batch, const McpRequest& request,
                               std::optional<RpcError> fault);
    json::object dispatch(const RpcMessage& message, const RpcParams& params, bool isStateless,
                          const McpRequest& request);
    ToolResult callTool(const json::value& id, const RpcParams& params, bool isStateless,
                        const McpRequest& request);
    std::string instructions() const;
    /// Such a call may still have the turn, and its client does not wait for it.
    void awaitCancelledCallsBefore(std::list<InFlight>::iterator call);
    void cancel(const json::value& id);

    ToolCaller callTool_;
    const ToolList list_;
    const std::string notice_;
    std::mutex mutex_;
    std::condition_variable callEnded_;
    /// Oldest first.
    std::list<InFlight> inFlight_;
};

} // namespace reprise
