#pragma once

#include <string>

namespace reprise {

/// Names a process so that a later one with the same pid is not taken for it. Empty if it has ended.
std::string processId(int pid);
std::string ownProcessId();
int ownPid();
bool isRunning(const std::string& id);

} // namespace reprise
