#pragma once

#include "engine/leases/resources.h"
#include "engine/run/replay.h"
#include "engine/tools/app_reset.h"
#include "engine/tools/step_tools.h"
#include "engine/tools/tool.h"

namespace reprise {

/// The `session` tool.
struct SessionTool {
    const Workspace& workspace;
    Driver& driver;
    Turns& turns;
    Resources& resources;
    Secrets& secrets;
    const Values& values;
    Replayer& replayer;
    Journal& journal;
    Person& person;
    const AppReset& appReset;
    const StepTools& stepTools;

    static const ToolDefinitions<SessionTool>& definitions();
};

} // namespace reprise
