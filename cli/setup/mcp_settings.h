#pragma once

#include "cli/setup/project_files.h"
#include "formats/base/enum_names.h"
#include "formats/model/fields.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(McpClient, Claude, Cursor, Vscode, Gemini, Codex)

/// The client's settings in a project, with a server that this command starts.
SetupFile mcpSettingsFor(McpClient client, const Strings& command);

/// Where the client looks for a project's skills.
fs::path skillsFolderOf(McpClient client);

} // namespace reprise
