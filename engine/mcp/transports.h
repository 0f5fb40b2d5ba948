#pragma once

#include "engine/mcp/http/client.h"
#include "engine/mcp/protocol.h"

namespace reprise {

/// Serves `/mcp`.
HttpResponse serveMcp(McpProtocol& protocol, const HttpRequest& request);

/// Calls a tool of the host on this port. With no host there, a tool that needs no app runs in this process,
/// and any other throws Unreachable.
ToolResult callHost(int port, const std::string& tool, const json::object& arguments,
                    const Cancelled& cancelled = {}, const OnProgress& onProgress = {});

} // namespace reprise
