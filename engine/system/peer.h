#pragma once

#include <optional>

#include <sys/types.h>

namespace reprise {

/// The user whose socket is at the other end of a TCP connection on loopback. Nothing if the system will not
/// say, or that socket has been closed.
std::optional<uid_t> userAtOtherEnd(int socket);

} // namespace reprise
