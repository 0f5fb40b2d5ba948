#pragma once

#include "formats/json.h"

#include <functional>

namespace reprise {

/// Calls a tool of the host on this port, and gives the `tools/call` result. Throws Unreachable.
json::object postToolCall(int port, const std::string& tool, const json::object& arguments,
                          const std::function<bool()>& cancelled);

/// The JSON in such a result, or for an outline {"text": …}; with a picture also its `png`. Throws its
/// Refusal.
json::object dataOf(const json::object& result);

json::object errorResult(const std::string& type, const std::string& reason, const std::string& message);

constexpr const char* newestMcpVersion = "2026-07-28";
constexpr const char* mcpVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr const char* mcpCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";

} // namespace reprise
