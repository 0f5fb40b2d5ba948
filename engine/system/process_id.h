#pragma once

#include <cstdint>
#include <string>

namespace reprise {

/// Names a process so that a later one with the same pid is not taken for it. Empty if it has ended.
std::string processId(int pid);
std::string ownProcessId();
bool isRunning(const std::string& id);

/// Unguessable.
std::string randomHex(std::size_t bytes);

/// Milliseconds since 1970.
std::int64_t wallClock();
/// The same when first asked, and from then on unmoved when the machine's clock is set.
std::int64_t steadyClock();

} // namespace reprise
