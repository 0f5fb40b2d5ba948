#pragma once

#include "engine/base/errors.h"
#include "engine/mcp/http/server.h"

#include <stdexcept>

namespace reprise {

/// One request to a port on loopback. It hangs up if `request.disconnected` turns true. Throws Unreachable.
/// `onEvent` gets each event of a stream as it comes, and the response then has no body.
HttpResponse fetch(int port, const HttpRequest& request,
                   const std::function<void(const std::string&)>& onEvent = {});

} // namespace reprise
