#pragma once

#include "engine/base/cancellation.h"
#include "engine/base/errors.h"
#include "engine/base/progress.h"
#include "engine/mcp/tool_result.h"

namespace reprise {

constexpr int defaultPort = 8765;
/// REPRISE_PORT as it is written, or else the default port.
std::string usualPort();

/// A host prints this and its URL once it is ready.
constexpr const char* listeningPrefix = "reprise listening on ";
/// The path of that URL.
constexpr const char* mcpPath = "/mcp";

/// The port of a host on this machine, from its URL or from an end of it such as "localhost:8765" or "8765".
std::optional<int> portOfHost(const std::string& host);

/// Calls a tool of the host on this port. Throws Unreachable.
ToolResult postToolCall(int port, const std::string& tool, const json::object& arguments,
                        const Cancelled& cancelled = {}, const OnProgress& onProgress = {});

/// Leases the app of the host on this port, and gives the token. Throws Unreachable, or Refusal if it is
/// busy.
std::string leaseApp(int port, const std::string& owner, std::optional<std::int64_t> ttlMs,
                     std::int64_t waitMs, const Cancelled& cancelled = {});
/// It does not fail: a lease that cannot be released has ended, or has gone with its host.
void releaseApp(int port, const std::string& token);

} // namespace reprise
