#pragma once

#include <cstdint>

namespace reprise {

/// Wide enough for Asio's `native_handle()` on any system.
using SocketHandle = std::intptr_t;

/// Whether the other end of a TCP connection on loopback belongs to the user of this process. False if the
/// system will not say, or that end has been closed.
bool peerIsOwnUser(SocketHandle socket);
/// The process at the other end of a local socket.
int peerProcess(SocketHandle socket);

} // namespace reprise
