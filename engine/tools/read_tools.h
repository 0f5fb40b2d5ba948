#pragma once

#include "engine/run/step_runner.h"
#include "engine/tools/tool.h"
#include "engine/tools/workspace.h"

namespace reprise {

/// The tools that look at the app and change nothing in it.
struct ReadTools {
    const Workspace& workspace;
    StepRunner& steps;

    static const ToolDefinitions<ReadTools>& definitions();
};

} // namespace reprise
