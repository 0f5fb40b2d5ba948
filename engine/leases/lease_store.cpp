#include "engine/leases/lease_store.h"

#include "engine/os/process_id.h"
#include "engine/os/watch.h"
#include "formats/base/refusal.h"

namespace reprise {

events::LeaseChanged noteOf(const LeaseEvent& event) {
    return {nameOf(event.kind), event.resource, event.owner};
}

LeaseStore::LeaseStore(fs::path folder, EventLog& log, EventLog::Clock clock)
    : folder_(std::move(folder)), log_(log), clock_(std::move(clock)) {
    fs::create_directories(folder_);
}

void LeaseStore::transact(Actor actor, const std::function<void(Coordinator&)>& work) {
    const fs::path file = folder_ / "leases.json";
    const FolderLock lock(folder_);
    Ledger ledger;
    try {
        if (fs::exists(file))
            ledger = readLedger(readFile(file));
    } catch (const Refusal& refusal) {
        throw storageError("the lease store " + file.string() + " cannot be used: " + refusal.what() +
                           ". Upgrade Reprise, or move the file away.");
    }
    const Ledger before = ledger;
    Coordinator leases(ledger, sharedPolicy, clock_(), isRunning);
    // Leases that have expired meanwhile are stored even if the work is refused.
    std::exception_ptr refusal;
    try {
        work(leases);
    } catch (const Refusal&) {
        refusal = std::current_exception();
    }
    if (ledger != before)
        writeAtomically(file, writeLedger(ledger), Existing::Replace);
    for (const auto& event : leases.events())
        log_.append(actor, 0, noteOf(event));
    if (refusal)
        std::rethrow_exception(refusal);
}

bool LeaseStore::waitUntil(Actor actor, std::chrono::milliseconds most, const Cancelled& cancelled,
                           const std::function<bool(Coordinator&)>& isDone) {
    using std::chrono::milliseconds;
    const auto deadline = std::chrono::steady_clock::now() + most;
    // Watching starts before the first look, so that no change can fall between them.
    FolderWatch watch(folder_);
    while (true) {
        bool done = false;
        std::vector<std::string> processes;
        // A minute at most, in case the clock is set or the machine has slept.
        milliseconds sleep(60'000);
        transact(actor, [&](Coordinator& leases) {
            done = isDone(leases);
            if (const auto due = leases.nextDeadline())
                sleep = std::min(sleep, milliseconds(*due - leases.now()));
            for (const auto& [name, resource] : leases.ledger().resources)
                for (const auto& holder : resource.holders)
                    if (const auto live = std::ranges::find_if(holder.processes, isRunning);
                        !holder.processes.empty())
                        processes.push_back(live == holder.processes.end() ? holder.processes.front()
                                                                           : *live);
        });
        const auto left = std::chrono::ceil<milliseconds>(deadline - std::chrono::steady_clock::now());
        if (done || left <= milliseconds(0))
            return done;
        if (!watch.wait(processes, std::min(sleep, left), cancelled))
            return false;
    }
}

} // namespace reprise
