#pragma once

#include "engine/tools/tool.h"
#include "engine/tools/workspace.h"

namespace reprise {

/// The tool `suite`, which explores, measures coverage and compares. It starts fresh apps of its own, and
/// leaves the host's app and its recording alone.
struct SuiteTools {
    const Workspace& workspace;
    /// The calls share the folder of reports, so only one runs at a time.
    mutable std::mutex running;

    static const ToolDefinitions<SuiteTools>& definitions();
};

} // namespace reprise
