#pragma once

#include "engine/os/server_process.h"

#include <reprise/reprise.h>

namespace reprise {
inline namespace client {

/// A `reprise` with a fresh app. It ends when its standard input does, so also when this process is killed.
class LaunchedHost {
public:
    /// Throws Unreachable.
    explicit LaunchedHost(const Settings& settings);
    ~LaunchedHost();
    LaunchedHost(const LaunchedHost&) = delete;
    LaunchedHost& operator=(const LaunchedHost&) = delete;

    /// Waits until the app can be driven. Throws Unreachable with what the host said.
    int awaitPort();

private:
    std::unique_ptr<ServerProcess> host_;
};

} // namespace client
} // namespace reprise
