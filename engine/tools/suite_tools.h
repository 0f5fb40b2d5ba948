#pragma once

#include "engine/tools/tool.h"
#include "engine/tools/workspace.h"

namespace reprise {

/// The tools of `explore`, `coverage` and `compare`. They start fresh apps of their own, and leave the host's
/// app and its recording alone.
struct SuiteTools {
    const Workspace& workspace;
    /// They share the folder of reports, so only one runs at a time.
    mutable std::mutex running;

    static const ToolDefinitions<SuiteTools>& definitions();
};

} // namespace reprise
