#pragma once

#include "engine/base/errors.h"
#include "engine/mcp/http/server.h"

#include <stdexcept>

namespace reprise {

/// One request to a port on loopback. It hangs up if `request.disconnected` turns true. Throws Unreachable.
HttpResponse fetch(int port, const HttpRequest& request);

} // namespace reprise
