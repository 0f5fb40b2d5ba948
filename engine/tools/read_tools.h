#pragma once

#include "engine/run/step_runner.h"
#include "engine/tools/tool.h"
#include "engine/tools/workspace.h"

#include <semaphore>

namespace reprise {

/// The tools that look at the app and change nothing in it.
struct ReadTools {
    static constexpr int mostAtOnce = 4;

    const Workspace& workspace;
    StepRunner& steps;
    /// For reads that do not wait. The probe answers all that it has been sent before any answer has gone
    /// out, and hangs up if too many bytes pile up.
    mutable std::counting_semaphore<> places{mostAtOnce};

    static const ToolDefinitions<ReadTools>& definitions();
};

} // namespace reprise
