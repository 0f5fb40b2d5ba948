#pragma once

#include "engine/leases/resources.h"
#include "engine/tools/tool.h"

namespace reprise {

/// The tools for the shared resources of this machine. They need no app.
struct ResourceTools {
    Resources& resources;

    static const ToolDefinitions<ResourceTools>& definitions();
};

} // namespace reprise
