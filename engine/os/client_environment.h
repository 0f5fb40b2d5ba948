#pragma once

#include "engine/os/environment.h"

/// An MCP client passes only a few of its variables on to a server that it starts.
namespace reprise {

/// What this process's parent was started with. Empty if it is another user's, or the system will not say.
Environment environmentOfParent();

/// Those of the client's variables that Reprise needs and `own` lacks: the display, the region, and Reprise's
/// own settings. None if a shell has made `own`, because then what is missing was left out on purpose.
Environment droppedVariables(const Environment& own, const Environment& ofClient);

/// Sets those in this process. Call it before any thread is started.
void takeDroppedVariables();

} // namespace reprise
