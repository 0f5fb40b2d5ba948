#include "cli/client/reservation.h"

#include "cli/client/connection.h"
#include "engine/mcp/client.h"
#include "engine/tools/session_info.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <random>
#include <set>

namespace reprise {
inline namespace client {
namespace {

using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

/// One try at leasing enough hosts.
struct Round {
    std::vector<Lease> leases;
    /// Why each other host could not be had.
    std::vector<std::string> obstacles;
    std::size_t up = 0;

    void note(int port, const std::string& why) {
        obstacles.push_back("port " + std::to_string(port) + ": " + replaced(why, busyPrefix, ""));
    }
};

/// The hosts whose app runs and is not leased. Looking first avoids taking leases only to give them back.
std::vector<int> freeAmong(const std::vector<int>& ports, Round& round) {
    std::vector<int> free;
    for (const int port : ports) {
        try {
            const auto host = replyAs<SessionInfo>(postToolCall(port, "session", {}));
            if (!host.app.running && !host.fresh)
                throw Unreachable("its app has " + host.app.ended +
                                  ". Launch with --fresh, and a reset restarts it.");
            ++round.up;
            if (const auto lease = host.lease.value_or(std::nullopt))
                round.note(port, "leased by " + lease->owner + " since " + clockTimeOf(lease->since));
            else
                free.push_back(port);
        } catch (const Unreachable& error) {
            round.note(port, error.what());
        }
    }
    return free;
}

Round tryOnce(const std::vector<int>& ports, std::size_t count, const std::string& owner, milliseconds left) {
    Round round;
    std::vector<int> free = freeAmong(ports, round);
    // With a single host, waiting in its line is fairer than trying again and again.
    const bool queues = ports.size() == 1 && round.up == 1;
    if (queues) {
        free = ports;
        round.obstacles.clear();
    }
    for (std::size_t at = 0; round.leases.size() < count && round.leases.size() + free.size() - at >= count;
         ++at) {
        try {
            const std::int64_t waitMs = queues ? std::clamp<std::int64_t>(left.count(), 0, longestWaitMs) : 0;
            round.leases.push_back({free[at], leaseApp(free[at], owner, leaseTtlMs, waitMs)});
        } catch (const std::runtime_error& error) {
            round.note(free[at], error.what());
        }
    }
    return round;
}

} // namespace

std::vector<int> portsOf(const std::vector<std::string>& agents) {
    std::set<int> ports;
    for (const auto& agent : agents) {
        const auto port = portOfHost(agent);
        if (!port)
            throw badInput(inQuotes(agent) + " is no host on this machine. Write it as localhost:8765, and "
                                             "reach another machine through an SSH tunnel.");
        ports.insert(*port);
    }
    return {ports.begin(), ports.end()};
}

std::vector<Lease> reserve(const std::vector<int>& ports, std::size_t count, const std::string& owner,
                           milliseconds wait) {
    const auto deadline = Clock::now() + wait;
    std::minstd_rand chance(std::random_device{}());
    while (true) {
        const Round round =
            tryOnce(ports, count, owner, std::chrono::ceil<milliseconds>(deadline - Clock::now()));
        if (round.leases.size() == count)
            return round.leases;
        for (const Lease& lease : round.leases)
            releaseApp(lease.port, lease.token);
        const std::string obstacles = round.obstacles.empty() ? "" : "\n  " + joined(round.obstacles, "\n  ");
        if (round.up < count)
            throw Unreachable("the test needs " + counted(count, "app") + ", and " +
                              std::to_string(round.up) +
                              " can be reached. Name running hosts in REPRISE_AGENTS, or an app in the "
                              "test's settings or in reprise.json." +
                              obstacles);
        if (Clock::now() >= deadline)
            throw busy("waited " + std::to_string(wait.count()) + " ms for " + counted(count, "free app") +
                       "." + obstacles);
        // The pause is random, so that two tests which have just collided do not collide again.
        std::this_thread::sleep_for(milliseconds(10 + chance() % 40));
    }
}

} // namespace client
} // namespace reprise
