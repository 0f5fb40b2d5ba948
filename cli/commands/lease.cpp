#include "cli/base/interrupts.h"
#include "cli/commands/commands.h"
#include "engine/leases/nested_runs.h"
#include "engine/leases/resources.h"
#include "engine/os/process_id.h"
#include "engine/os/process_tree.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"
#include "formats/codec/codec.h"

#include <iostream>

namespace reprise::commands {
namespace {

using namespace std::chrono_literals;

/// Throws Refusal if the person takes the claim out of the line, or an interrupt comes first.
ClaimStatus awaitGrant(Resources& resources, const std::string& name, const Claim& claim,
                       const Interrupts& interrupts) {
    ClaimStatus result = resources.acquire(name, claim, 0ms, {});
    if (result.position > 0) {
        std::cerr << "reprise: waiting for " << inQuotes(name) << ", number " << result.position
                  << " in line.\n";
        result = resources.await(name, claim, 24h * 365, interrupts.asCancellation());
    }
    if (!result.granted)
        throw busy(inQuotes(name) + " was not granted. " +
                   (result.lost.empty() ? "The wait was given up." : result.lost));
    if (!result.lost.empty())
        std::cerr << "reprise: " << result.lost << "\n";
    return result;
}

int run(const std::string& name, const Claim& asked, const Words& command) {
    if (command.empty())
        throw UsageError("name the command after --, as in: reprise lease run build -- make");
    const std::chrono::milliseconds interval(std::min(asked.ttl, longestLeaseMs) / 3 + 1);
    // If this process is killed, nothing extends the lease, so the tree must go before that runs out.
    const auto grace = std::min(interval, 5000ms);
    // It has a process from the start, so that the lease can be tied to it.
    ProcessTree tree(command, variablesOfRun(), grace);
    const Interrupts interrupts;
    EventLog log;
    Resources resources(log);
    const Claim claim = claimOfRun(asked, tree.keeper());
    awaitGrant(resources, name, claim, interrupts);
    try {
        tree.resume();
    } catch (const std::system_error& error) {
        std::cerr << "reprise: cannot run " << command.front() << ": " << error.code().message() << ".\n";
    }
    bool holds = true;
    const auto whileHeld = [&](auto operation) {
        try {
            if (holds)
                (resources.*operation)(name, claim);
        } catch (const Refusal& refusal) {
            // The command is not interrupted.
            std::cerr << "reprise: " << refusal.what() << "\n";
            holds = refusal.reason() == Reason::Storage;
        }
    };
    auto extendAt = std::chrono::steady_clock::now() + interval;
    for (int forwarded = 0;;) {
        if (const auto exitCode = tree.waitFor(std::min(interval, 200ms))) {
            whileHeld(&Resources::release);
            return *exitCode;
        }
        if (std::exchange(forwarded, interrupts.received()) != forwarded)
            tree.forward(forwarded);
        if (std::chrono::steady_clock::now() >= extendAt) {
            whileHeld(&Resources::extend);
            extendAt = std::chrono::steady_clock::now() + interval;
        }
    }
}

} // namespace

int lease(const Words& arguments) {
    static_assert(usualLeaseMs == std::int64_t{30} * 60'000 && longestLeaseMs == std::int64_t{4} * 3'600'000,
                  "The help below names them.");

    const Options options(
        arguments, "lease (wait | extend | release | leave) NAME --owner O | lease run NAME -- COMMAND…",
        "Take turns on a shared resource. `wait` ends once the lease is in hand; `run` holds it around a "
        "command.",
        {{"owner", "NAME", "Whose lease it is (for run: the command and its process id)"},
         {"ttl-ms", "MS", "How long it lasts (30 minutes; at most 4 hours)"},
         {"pid", "N", "wait: end the lease when this process ends"}});
    const Words ops{"wait", "run", "extend", "release", "leave"};
    if (options.words.size() != 2)
        throw UsageError("name what to do and the resource, as in: reprise lease wait build --owner me");
    const std::string& op = options.words[0];
    const std::string& name = options.words[1];
    if (std::ranges::find(ops, op) == ops.end())
        throw UsageError("unknown word " + inQuotes(op) + ". " + suggestion(op, ops));
    if (op != "run" && !options.has("owner"))
        throw UsageError("name the --owner, the same in every call.");
    const std::string job =
        options.app.empty() ? "" : clipped(fs::path(options.app.front()).filename().string(), 100);
    const std::string owner = options.text("owner", job + " (" + std::to_string(ownPid()) + ")");
    Claim claim{owner, owner, options.number("ttl-ms", usualLeaseMs, 1, INT64_MAX)};
    if (op == "run")
        return run(name, claim, options.app);
    if (options.has("pid")) {
        claim.processes = {processId(static_cast<int>(options.number("pid", 0, 1, INT32_MAX)))};
        if (claim.processes.front().empty())
            throw UsageError("there is no process " + options.text("pid") + " to tie the lease to.");
        claim.processes.push_back(inFirstSpelling(claim.processes.front()));
    }
    claim.waiter = ownProcessId();
    const Interrupts interrupts;
    EventLog log;
    Resources resources(log);
    const ClaimStatus result = op == "wait"      ? awaitGrant(resources, name, claim, interrupts)
                               : op == "extend"  ? resources.extend(name, claim)
                               : op == "release" ? resources.release(name, claim)
                                                 : resources.leave(name, claim);
    std::cout << compactJson(toJsonValue(result)) << std::endl;
    return exit_code::fine;
}

} // namespace reprise::commands
