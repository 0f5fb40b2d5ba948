#include "engine/turns/lease_store.h"

#include "engine/system/process_id.h"
#include "engine/system/watch.h"
#include "formats/refusal.h"

namespace reprise {

events::Noted noteOf(const LeaseEvent& event) {
    return {"lease", {{"what", event.kind}, {"resource", event.resource}, {"owner", event.owner}}};
}

LeaseStore::LeaseStore(fs::path folder, EventLog& log, EventLog::Clock clock)
    : folder_(std::move(folder)), log_(log), clock_(std::move(clock)) {
    fs::create_directories(folder_);
}

void LeaseStore::transact(const std::string& actor, const std::function<void(Coordinator&)>& work) {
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
    Coordinator now(ledger, sharedPolicy, clock_(), isRunning);
    // What time has brought about is kept even if the work is refused.
    std::exception_ptr refusal;
    try {
        work(now);
    } catch (const Refusal&) {
        refusal = std::current_exception();
    }
    if (ledger != before)
        writeAtomically(file, writeLedger(ledger), Existing::Replace);
    for (const auto& event : now.events())
        log_.append(actor, 0, noteOf(event));
    if (refusal)
        std::rethrow_exception(refusal);
}

bool LeaseStore::waitUntil(const std::string& actor, std::chrono::milliseconds most,
                           const Cancelled& cancelled, const std::function<bool(Coordinator&)>& isDone) {
    using std::chrono::milliseconds;
    const auto deadline = std::chrono::steady_clock::now() + most;
    // Watching starts before the first look, so that no change can fall between them.
    const FolderWatch watch(folder_);
    while (true) {
        bool done = false;
        std::vector<std::string> processes;
        // A minute at most, in case the clock is set or the machine has slept.
        milliseconds sleep(60'000);
        transact(actor, [&](Coordinator& now) {
            done = isDone(now);
            if (const auto due = now.nextDeadline())
                sleep = std::min(sleep, milliseconds(*due - now.now()));
            for (const auto& [name, resource] : now.ledger().resources)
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
