#pragma once

#include "engine/mcp/tool_list.h"

/// The lean list: `snapshot`, and four tools of its own through which every other one is reached.
namespace reprise {

json::array leanTools();

/// Whether only the lean list has this tool.
bool isLeanTool(const std::string& name);

/// For such a tool. Throws Refusal.
ToolResult callLeanTool(const std::string& name, const json::object& arguments,
                        const FullListCaller& callFull);

} // namespace reprise
