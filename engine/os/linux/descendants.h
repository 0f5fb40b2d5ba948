#pragma once

#include <chrono>
#include <vector>

namespace reprise {

/// Makes this process the parent of every orphan below it, so that no daemon can leave its tree.
void adoptOrphans();

/// Ends all that runs below this process, with SIGTERM and after `grace` with SIGKILL. It returns when they
/// have gone, or only those are left that we may not signal. `spared` is as for `ownDescendants`.
void endDescendants(std::chrono::milliseconds grace, const std::vector<int>& spared);

} // namespace reprise
