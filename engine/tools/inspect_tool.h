#pragma once

#include "engine/base/change_signal.h"
#include "engine/record/person.h"
#include "engine/run/step_runner.h"
#include "engine/tools/tool.h"

namespace reprise {

/// The `inspect` tool, by which an agent works with the person.
struct InspectTool {
    Turns& turns;
    StepRunner& steps;
    Person& person;
    ChangeSignal& changes;

    static const ToolDefinitions<InspectTool>& definitions();
};

} // namespace reprise
