#pragma once

#include <stdexcept>

namespace reprise {

/// The app could not be started, or the app or a host could not be reached.
class Unreachable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// No host listens on the port, so nothing was sent.
class NoHost : public Unreachable {
public:
    using Unreachable::Unreachable;
};

} // namespace reprise
