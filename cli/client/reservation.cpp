#include "cli/client/reservation.h"

#include "cli/client/connection.h"
#include "engine/http/client.h"
#include "engine/mcp/client.h"
#include "formats/refusal.h"
#include "formats/steps/text_check.h"
#include "formats/text.h"

#include <random>
#include <set>

namespace reprise {
inline namespace client {
namespace {

using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

json::object session(int port, const json::object& arguments) {
    return dataOf(postToolCall(port, "session", arguments, {}));
}

struct Round {
    std::vector<Lease> leases;
    /// Why each other host could not be had.
    std::vector<std::string> obstacles;
    std::size_t up = 0;

    void note(int port, const std::string& why) {
        obstacles.push_back("port " + std::to_string(port) + ": " + replaced(why, "BUSY: ", ""));
    }
};

/// Those whose app runs and that nobody has leased. Looking first spares the others a lease that is given
/// back.
std::vector<int> freeAmong(const std::vector<int>& ports, Round& round) {
    std::vector<int> free;
    for (const int port : ports) {
        try {
            const json::object info = session(port, {});
            if (!flagAt(objectAt(info, "app"), "running") && !flagAt(info, "fresh"))
                throw Unreachable("its app has " + textAt(objectAt(info, "app"), "ended") +
                                  ". Launch with --fresh, and a reset restarts it.");
            ++round.up;
            if (const json::object& lease = objectAt(info, "lease"); lease.empty())
                free.push_back(port);
            else
                round.note(port, "leased by " + textAt(lease, "owner") + " since " +
                                     textAt(lease, "since").substr(11, 8));
        } catch (const Unreachable& error) {
            round.note(port, error.what());
        }
    }
    return free;
}

Round tryOnce(const std::vector<int>& ports, std::size_t count, const std::string& owner, milliseconds left) {
    Round round;
    std::vector<int> free = freeAmong(ports, round);
    // With only one to have, its line is fairer than trying again and again.
    const bool queues = ports.size() == 1 && round.up == 1;
    if (queues) {
        free = ports;
        round.obstacles.clear();
    }
    for (std::size_t at = 0; round.leases.size() < count && round.leases.size() + free.size() - at >= count;
         ++at) {
        try {
            const json::object lease = session(
                free[at], {{"op", "lease"},
                           {"owner", owner},
                           {"ttlMs", leaseTtlMs},
                           {"waitMs", queues ? std::clamp<std::int64_t>(left.count(), 0, 45'000) : 0}});
            round.leases.push_back({free[at], textAt(lease, "token")});
        } catch (const std::runtime_error& error) {
            round.note(free[at], error.what());
        }
    }
    return round;
}

void giveBack(const std::vector<Lease>& leases) {
    for (const auto& lease : leases) {
        try {
            session(lease.port, {{"op", "release"}, {"token", lease.token}});
        } catch (const std::runtime_error&) {
            // It has gone with its host.
        }
    }
}

} // namespace

std::vector<int> portsOf(const std::vector<std::string>& agents) {
    std::set<int> ports;
    for (const auto& agent : agents) {
        const auto port = matchIn(
            R"(^\s*(?:(?:http://)?(?:localhost|127\.0\.0\.1|\[::1\])?:)?(\d{1,5})(?:/mcp)?\s*$)", agent);
        if (!port || std::stoi(*port) > 65535)
            throw badInput(inQuotes(agent) + " is no host on this machine. Write it as localhost:8765, and "
                                             "reach another machine through an SSH tunnel.");
        ports.insert(std::stoi(*port));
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
        giveBack(round.leases);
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
        // Uneven, so that two who have just collided do not collide again.
        std::this_thread::sleep_for(milliseconds(10 + chance() % 40));
    }
}

} // namespace client
} // namespace reprise
