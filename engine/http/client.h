#pragma once

#include "engine/http/server.h"

#include <stdexcept>

namespace reprise {

class Unreachable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Nothing listens there, so nothing was sent.
class NoHost : public Unreachable {
public:
    using Unreachable::Unreachable;
};

/// One request to a port on loopback. It hangs up if `request.disconnected` turns true. Throws Unreachable.
HttpResponse fetch(int port, const HttpRequest& request);

} // namespace reprise
