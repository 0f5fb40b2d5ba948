#pragma once

#include "engine/mcp/tool_result.h"

namespace reprise {

/// Which tools a client is told about. Those of the full list can be called under both.
enum class ToolList { Full, Lean };

/// What `initialize` tells an agent.
std::string instructionsFor(ToolList list);

/// As `tools/list` gives them.
json::array listedTools(ToolList list);

/// Throws Refusal with the nearest name.
void requireCallable(ToolList list, const std::string& name);

/// Calls a tool of the full list.
using FullListCaller = std::function<ToolResult(const std::string& name, const json::object& arguments)>;

/// A tool that only the lean list has is answered here, with at most one call of `callFull`.
ToolResult callListed(ToolList list, const std::string& name, const json::object& arguments,
                      const FullListCaller& callFull);

} // namespace reprise
