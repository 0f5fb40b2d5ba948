#pragma once

#include "engine/app/driver.h"
#include "engine/leases/app_lease.h"

namespace reprise {
inline namespace client {

/// What the library reads of the reply to `session info`.
struct HostInfo {
    AppInfo app;
    bool fresh = false;
    std::optional<AppLease> lease;
    std::vector<PluginInfo> plugins;
    Variables values;

    static void fields(auto& self, auto& field) {
        field("app", self.app);
        field("fresh", self.fresh);
        field("lease", self.lease);
        field("plugins", self.plugins);
        field("values", self.values);
    }
};

} // namespace client
} // namespace reprise
