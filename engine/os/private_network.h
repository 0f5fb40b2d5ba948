#pragma once

#include <optional>
#include <string>

namespace reprise {

/// Moves this process, and so all that it starts, into a network that has nothing but its own loopback. Call
/// it before any thread starts. If the system does not allow that, nothing changes, and this gives the
/// reason.
std::optional<std::string> enterPrivateNetwork();
bool hasPrivateNetwork();

} // namespace reprise
