#pragma once

#include <optional>
#include <string>

namespace reprise {

/// Names a process so that no later one, and none in another PID namespace, is taken for it. Empty if it has
/// ended.
std::string processId(int pid);
/// Also leaves a sign of life on the state folder, by which other PID namespaces can tell when we have ended.
std::string ownProcessId();
int ownPid();
/// A process in another PID namespace that has left no sign of life is taken to be running.
bool isRunning(const std::string& id);
/// Nothing for a process of another PID namespace or an earlier boot, whose pid means nothing here.
std::optional<int> localPid(const std::string& id);
/// Without its namespace. The first release, which may share our lease store, takes any other id for dead.
std::string inFirstSpelling(const std::string& id);
/// False unless both are running in our PID namespace.
bool descendsFrom(const std::string& id, const std::string& ancestorId);

} // namespace reprise
