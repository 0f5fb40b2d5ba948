#pragma once

namespace reprise {

/// A TCP port that nothing uses now. Throws std::system_error.
int freeTcpPort();
/// Whether something takes connections at this port of 127.0.0.1 or ::1.
bool isListeningOn(int port);

} // namespace reprise
