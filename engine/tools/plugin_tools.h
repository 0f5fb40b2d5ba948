#pragma once

#include "engine/log/journal.h"
#include "engine/run/step_runner.h"
#include "engine/tools/tool.h"

namespace reprise {

/// The tools that list domain steps and call the hooks of plugins.
struct PluginTools {
    Turns& turns;
    StepRunner& steps;
    Journal& journal;

    static const ToolDefinitions<PluginTools>& definitions();
};

} // namespace reprise
