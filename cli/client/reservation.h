#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace reprise {
inline namespace client {

struct Lease {
    int port = 0;
    std::string token;
};

/// The ports of "host:port" entries, lowest first. Throws Refusal for a host that is not this machine.
std::vector<int> portsOf(const std::vector<std::string>& agents);

/// Leases `count` of the hosts, lowest ports first. It holds none while it waits, so no two callers can wait
/// for each other. Throws Refusal that says who has each app, or Unreachable if too few hosts are up.
std::vector<Lease> reserve(const std::vector<int>& ports, std::size_t count, const std::string& owner,
                           std::chrono::milliseconds wait);

} // namespace client
} // namespace reprise
