#pragma once

#include "engine/leases/turns.h"
#include "engine/run/step_outcome.h"
#include "engine/tools/strict_arguments.h"
#include "engine/tools/workspace.h"

namespace reprise {

/// How a call that is no part of a test's run is judged.
inline RunOptions liveOptions(const Caller& caller, const StrictArguments& arguments,
                              const Workspace& workspace, Turns& turns) {
    RunOptions options{
        .cancelled = caller.cancelled,
        .strictness = {arguments.strict},
        .allow = arguments.allow,
        .leavesErrors = [&turns, caller] { return turns.isReplaying() || turns.whyNot(caller); }};
    std::ranges::copy(workspace.project.allow, std::back_inserter(options.allow));
    return options;
}

} // namespace reprise
