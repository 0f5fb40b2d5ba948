#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "engine/mcp/http/client.h"
#include "engine/os/process_id.h"
#include "engine/repair/patch.h"
#include "engine/repair/repairer.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/reports/report.h"

#include <iostream>

namespace reprise::commands {
namespace {

struct RepairCommand {
    EventLog& log;
    bool applies = false;
    Cancelled cancelled;
    std::mutex mutex;
    std::map<std::string, std::size_t> counts;
    /// A domain step's diff is printed once, however many tests use it.
    std::set<std::string> printed;

    /// An accepted repair is an event of a recording of its own.
    void apply(const PlannedTest& test, const Proposal& proposal, const std::vector<Patch>& patches,
               Secrets& secrets) const {
        Journal journal(log, {RecordingPurpose::Record,
                              ownProcessId(),
                              fs::current_path().string(),
                              test.testsFolder.string(),
                              {}});
        journal.append(Actor::Person, withoutSecrets(test.loaded, secrets));
        std::ranges::for_each(patches, applyPatch);
        journal.edit(Actor::Person, std::nullopt,
                     [&](const Recording& recording) { return repairEvent(recording.entries, proposal); });
        journal.append(Actor::Person, events::Exported{test.loaded.file, digestOf(readFile(test.file))});
        log.sync();
    }

    void repair(const PlannedTest& test) {
        Proposal proposal;
        std::vector<Patch> patches;
        std::unique_lock lock(mutex, std::defer_lock);
        try {
            TestApp app(test, log, cancelled);
            RunOptions runOptions = test.plan.options;
            runOptions.cancelled = cancelled;
            proposal = proposeRepairs(
                test.loaded.test.entries, app.steps, app.replayer, [&] { return app.reset(cancelled); },
                runOptions);
            lock.lock();
            if (!proposal.repairs.empty() && digestOf(readFile(test.file)) != test.loaded.digest)
                throw conflict(test.file.string() +
                               " was changed while it was being repaired. Repair it again.");
            patches = patchesFor(proposal, test.file);
            if (applies && !patches.empty())
                apply(test, proposal, patches, app.secrets);
        } catch (const std::exception& error) {
            proposal.result = failureFrom(error, cancelled);
        }
        if (!lock.owns_lock())
            lock.lock();
        print(test, proposal, patches);
    }

    void print(const PlannedTest& test, const Proposal& proposal, const std::vector<Patch>& patches) {
        const bool passed = proposal.result.passed;
        const std::string word = !passed           ? "BROKEN"
                                 : patches.empty() ? "PASS"
                                 : applies         ? "REPAIRED"
                                                   : "REPAIRABLE";
        ++counts[word];
        std::cout << word << " " << test.name << " (" << test.file.string() << ")\n";
        if (!passed)
            std::cout << describeFailureIndented(proposal.result);
        for (const auto& patch : passed ? patches : std::vector<Patch>())
            if (printed.insert(patch.diff).second)
                std::cout << patch.diff;
        std::cout << std::flush;
    }
};

} // namespace

int repair(const Words& arguments) {
    std::vector<Option> known{{"apply", "", "Write the repairs into the files"},
                              {"jobs", "N", "Repair this many at once (1)"}};
    for (const auto& more : {filterOptions(), appOptions()})
        known.insert(known.end(), more.begin(), more.end());
    Options options(arguments, "repair [PATH…] [OPTIONS] [-- APP [ARG…]]",
                    "Replay the tests, and propose new targets for lost ones. A proposal stands only if the "
                    "unchanged checks then pass.",
                    known);
    const ProjectConfig project = projectDefaults();
    options.setDefault("jobs", std::to_string(project.jobs.value_or(1)));
    const std::vector<PlannedTest> tests = selectTests(options, project);

    const Interrupts interrupts;
    EventLog log;
    RepairCommand repairer{log, options.has("apply"), interrupts.asCancellation()};
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(static_cast<std::size_t>(jobsFrom(options)));
    for (auto& worker : workers)
        worker = std::jthread([&] {
            for (std::size_t index = next++; index < tests.size() && !repairer.cancelled(); index = next++)
                repairer.repair(tests[index]);
        });
    workers.clear();

    auto& counts = repairer.counts;
    std::cout << counts["PASS"] << " passed untouched, " << counts["REPAIRED"] + counts["REPAIRABLE"]
              << (repairer.applies ? " repaired, " : " repairable, ") << counts["BROKEN"] << " broken"
              << (counts["REPAIRABLE"] > 0 ? ". No file was changed: add --apply to write these." : "")
              << "\n";
    if (interrupts.received() != 0)
        return interrupts.exitCode();
    return counts["BROKEN"] > 0 ? exit_code::failed : exit_code::fine;
}

} // namespace reprise::commands
