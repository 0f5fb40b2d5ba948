#pragma once

#include "formats/model/fields.h"

#include <optional>

namespace reprise {

/// The argument of every tool that carries the token of the app's lease.
constexpr const char* leaseArgument = "_lease";

/// The lease on a host's app, as the `session` tool shows it.
struct AppLease {
    /// Only the call that is granted the lease is told this.
    std::string token;
    std::string owner;
    /// In ISO 8601.
    std::string since;
    std::int64_t ttlMs = 0;
    /// Only `session info` tells these two: how long ago the holder last called, and who waits.
    std::optional<std::int64_t> idleMs;
    std::optional<Strings> line;

    static void fields(auto& self, auto& field) {
        field("token", self.token, opaqueText);
        field("owner", self.owner);
        field("since", self.since);
        field("ttlMs", self.ttlMs);
        field("idleMs", self.idleMs);
        field("line", self.line);
    }
};

} // namespace reprise
