#include "cli/app/held_command.h"
#include "cli/commands/commands.h"
#include "cli/interrupts.h"
#include "engine/system/process_id.h"
#include "engine/turns/resources.h"
#include "formats/refusal.h"
#include "formats/text.h"

#include <iostream>
#include <unistd.h>

namespace reprise::commands {
namespace {

using namespace std::chrono_literals;

/// Throws Refusal if the person takes the claim out of the line, or an interrupt comes first.
json::object awaitGrant(Resources& resources, const std::string& name, const Claim& claim,
                        const Interrupts& interrupts) {
    json::object result = resources.acquire(name, claim, 0ms, {});
    if (result.contains("position"))
        std::cerr << "reprise: waiting for " << inQuotes(name) << ", number " << numberAt(result, "position")
                  << " in line.\n";
    if (result.contains("position"))
        result = resources.await(name, claim, 24h * 365, interrupts.asCancellation());
    if (!flagAt(result, "granted"))
        throw busy(inQuotes(name) + " was not granted. " + textAt(result, "lost", "The wait was given up."));
    if (result.contains("lost"))
        std::cerr << "reprise: " << textAt(result, "lost") << "\n";
    return result;
}

int run(const std::string& name, Claim claim, const Words& command) {
    if (command.empty())
        throw UsageError("name the command after --, as in: reprise lease run build -- make");
    HeldCommand child(command);
    const Interrupts interrupts;
    EventLog log;
    Resources resources(log);
    // Two runs by one owner are two claims, and the lease outlasts whichever of the two processes dies first.
    claim.key = claim.owner + "#" + ownProcessId();
    claim.processes = {ownProcessId(), processId(child.pid())};
    awaitGrant(resources, name, claim, interrupts);
    child.letGo();
    bool holds = true;
    const auto keep = [&](auto operation) {
        try {
            if (holds)
                (resources.*operation)(name, claim);
        } catch (const Refusal& refusal) {
            // The command is not interrupted.
            std::cerr << "reprise: " << refusal.what() << "\n";
            holds = refusal.reason() == "STORAGE";
        }
    };
    const std::chrono::milliseconds interval(std::min(claim.ttl, longestLeaseMs) / 3 + 1);
    auto extendAt = std::chrono::steady_clock::now() + interval;
    for (int forwarded = 0;;) {
        if (const auto code = child.wait(std::min(interval, 200ms))) {
            keep(&Resources::release);
            return *code;
        }
        if (std::exchange(forwarded, interrupts.received()) != forwarded)
            child.signal(forwarded);
        if (std::chrono::steady_clock::now() >= extendAt) {
            keep(&Resources::extend);
            extendAt = std::chrono::steady_clock::now() + interval;
        }
    }
}

} // namespace

int lease(const Words& arguments) {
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
    const std::string owner = options.text("owner", job + " (" + std::to_string(getpid()) + ")");
    Claim claim{owner, owner, options.number("ttl-ms", usualLeaseMs, 1, INT64_MAX)};
    if (op == "run")
        return run(name, claim, options.app);
    if (options.has("pid")) {
        claim.processes = {processId(static_cast<int>(options.number("pid", 0, 1, INT32_MAX)))};
        if (claim.processes.front().empty())
            throw UsageError("there is no process " + options.text("pid") + " to tie the lease to.");
    }
    claim.waiter = ownProcessId();
    const Interrupts interrupts;
    EventLog log;
    Resources resources(log);
    const json::object result = op == "wait"      ? awaitGrant(resources, name, claim, interrupts)
                                : op == "extend"  ? resources.extend(name, claim)
                                : op == "release" ? resources.release(name, claim)
                                                  : resources.leave(name, claim);
    std::cout << compactJson(result) << std::endl;
    return exit_code::fine;
}

} // namespace reprise::commands
