#pragma once

#include "formats/wire/fault_file.h"

namespace reprise {

/// The fault's native frames as "function at file:line" or "function in library", innermost first. Those of
/// the probe and of the signal's delivery are left out.
Strings nativeFramesOf(const wire::Fault& fault);

/// Asks the probe in this process to write where its GUI thread is. A process with no probe ignores that.
void requestStack(int pid);

} // namespace reprise
