#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "engine/mcp/http/client.h"
#include "engine/os/process_id.h"
#include "engine/repair/logged_effects.h"
#include "engine/repair/patch.h"
#include "engine/repair/repairer.h"
#include "engine/run/test_store.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/report.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <iostream>

namespace reprise::commands {
namespace {

BOOST_DEFINE_ENUM_CLASS(RepairVerdict, Pass, Repaired, Repairable, Unsure, Broken, Skipped)

/// A file is repaired once, for all its cases.
struct FileToRepair {
    /// With the file's own name, and all its cases in the header.
    PlannedTest whole;
    std::vector<PlannedTest> cases;
};

/// Also those that the filters have left out.
std::vector<PlannedTest> allCasesOf(const fs::path& file, const Options& options,
                                    const ProjectConfig& project) {
    Words arguments;
    for (const Option& option : appOptions())
        for (const std::string& value : options.all(option.name))
            arguments.push_back("--" + option.name + (option.value.empty() ? "" : "=" + value));
    Options unfiltered(arguments, {}, {}, appOptions());
    unfiltered.setDefault("jobs", options.text("jobs"));
    unfiltered.words = {file.string()};
    unfiltered.app = options.app;
    return selectTests(unfiltered, project);
}

std::vector<FileToRepair> filesToRepair(const Options& options, const ProjectConfig& project) {
    std::vector<FileToRepair> files;
    std::set<std::string> seen;
    for (const PlannedTest& test : selectTests(options, project)) {
        if (!seen.insert(test.loaded.file).second)
            continue;
        FileToRepair& file = files.emplace_back(FileToRepair{test, {test}});
        if (test.loaded.test.header.cases.empty())
            continue;
        file.cases = allCasesOf(test.file, options, project);
        file.whole.loaded = loadTestFile(test.file, Actor::Runner);
        file.whole.name = testNameOf({.name = test.loaded.test.header.name}, test.file.string());
    }
    return files;
}

/// Steps that follow the same change are listed together.
std::string describeChanges(const Proposal& proposal) {
    OrderedMap<Strings> stepsByChange;
    for (const RepairInfo& repair : describeRepairs(proposal)) {
        const std::string where =
            repair.file.empty() ? "" : " (in " + fs::proximate(repair.file).string() + ")";
        Strings& numbers = stepsByChange[repair.sentence + where + "\n    " + repair.judgement()];
        if (numbers.empty() || numbers.back() != std::to_string(repair.n))
            numbers.push_back(std::to_string(repair.n));
    }
    std::string text;
    for (const auto& [change, numbers] : stepsByChange)
        text += (numbers.size() == 1 ? "  step " : "  steps ") + joined(numbers, ", ") + ": " + change + "\n";
    return text;
}

Refusal changedMeanwhile(const PlannedTest& test) {
    return conflict(test.file.string() + " was changed while it was being repaired. Repair it again.");
}

struct RepairCommand {
    EventLog& log;
    LoggedEffects loggedEffects;
    bool applies = false;
    bool acceptsUnsure = false;
    Cancelled cancelled;
    std::mutex mutex;
    std::map<RepairVerdict, std::size_t> counts;
    /// A domain step's diff is printed once, however many tests use it.
    std::set<std::string> printed;

    /// An accepted repair is an event of a recording of its own.
    void apply(const PlannedTest& test, const Proposal& proposal, const std::vector<Patch>& patches,
               const events::Loaded& masked) const {
        Journal journal(log, {RecordingPurpose::Record,
                              ownProcessId(),
                              fs::current_path().string(),
                              test.testsFolder.string(),
                              {}});
        journal.append(Actor::Person, masked);
        std::ranges::for_each(patches, applyPatch);
        journal.edit(Actor::Person, std::nullopt,
                     [&](const Recording& recording) { return repairEvent(recording.entries, proposal); });
        journal.append(Actor::Person, events::Exported{test.loaded.file, digestOf(readFile(test.file))});
        log.sync();
    }

    void repair(const FileToRepair& file) {
        const PlannedTest& test = file.whole;
        const TestHeader& header = test.loaded.test.header;
        // Neither is meant to pass, so no run could prove a repair.
        if (header.skip || header.knownFailure) {
            const std::lock_guard lock(mutex);
            printVerdict(RepairVerdict::Skipped, test);
            std::cout << "  " << header.skip.value_or("known failure: " + header.knownFailure.value_or(""))
                      << "\n";
            return;
        }
        Proposal proposal;
        std::vector<Patch> patches;
        std::unique_lock lock(mutex, std::defer_lock);
        try {
            const std::vector<Entry> entries =
                loggedEffects.addTo(test.loaded.test.entries, test.loaded.file);
            events::Loaded masked;
            proposal = proposeRepairs(header, [&](const TestHeader& ofCase, const WorkOnApp& work) {
                const auto planned = std::ranges::find_if(file.cases, [&](const PlannedTest& each) {
                    return each.loaded.test.header.cases == ofCase.cases;
                });
                if (planned == file.cases.end())
                    throw changedMeanwhile(test);
                TestApp app(*planned, log, cancelled);
                RunOptions options = planned->plan.options;
                options.cancelled = cancelled;
                work({entries, app.steps, app.replayer, [&] { return app.reset(cancelled); }, options});
                masked = withoutSecrets(test.loaded, app.secrets);
            });
            lock.lock();
            if (!proposal.repairs.empty() && digestOf(readFile(test.file)) != test.loaded.digest)
                throw changedMeanwhile(test);
            patches = patchesFor(proposal, test.file);
            if (applies && proposal.mayBeApplied(acceptsUnsure))
                apply(test, proposal, patches, masked);
        } catch (const std::exception& error) {
            proposal.result = failureFrom(error, cancelled);
        }
        if (!lock.owns_lock())
            lock.lock();
        print(test, proposal, patches);
    }

    RepairVerdict verdictOn(const Proposal& proposal) const {
        if (!proposal.repairsTest())
            return proposal.result.passed ? RepairVerdict::Pass : RepairVerdict::Broken;
        if (!proposal.mayBeApplied(acceptsUnsure))
            return RepairVerdict::Unsure;
        return applies ? RepairVerdict::Repaired : RepairVerdict::Repairable;
    }

    void printVerdict(RepairVerdict verdict, const PlannedTest& test) {
        ++counts[verdict];
        std::cout << boost::to_upper_copy(nameOf(verdict)) << " " << test.name << " (" << test.file.string()
                  << ")\n";
    }

    void print(const PlannedTest& test, const Proposal& proposal, const std::vector<Patch>& patches) {
        printVerdict(verdictOn(proposal), test);
        if (!proposal.result.passed) {
            std::cout << describeFailureIndented(proposal.result);
            if (!proposal.repairs.empty())
                std::cout << "  That is after these changes, which are not proved and not written:\n";
        }
        std::cout << describeChanges(proposal);
        for (const auto& patch : patches)
            if (printed.insert(patch.diff).second)
                std::cout << patch.diff;
        std::cout << std::flush;
    }

    void printSummary() {
        using enum RepairVerdict;
        std::cout << counts[Pass] << " passed untouched, " << counts[Repaired] + counts[Repairable]
                  << (applies ? " repaired, " : " repairable, ") << counts[Broken] << " broken";
        for (const RepairVerdict rare : {Unsure, Skipped})
            if (counts[rare] > 0)
                std::cout << ", " << counts[rare] << " " << nameOf(rare);
        std::cout << (counts[Repairable] > 0 ? ". No file was changed: add --apply to write these." : "")
                  << "\n";
        if (counts[Unsure] > 0)
            std::cout
                << "A test with an unsure change is not written. Read its diff, and if that is right, repair "
                   "that file with --apply --accept-unsure.\n";
    }
};

} // namespace

int repair(const Words& arguments) {
    std::vector<Option> known{{"apply", "", "Write the repairs that are sure into the files"},
                              {"accept-unsure", "", "Also take those that are not sure"},
                              {"jobs", "N", "Repair this many at once (1)"}};
    for (const auto& more : {filterOptions(), appOptions()})
        known.insert(known.end(), more.begin(), more.end());
    Options options(arguments, "repair [PATH…] [OPTIONS] [-- APP [ARG…]]",
                    "Replay the tests, and propose new targets for lost ones. A proposal stands only if the "
                    "unchanged checks then pass.",
                    known);
    const ProjectConfig project = projectDefaults();
    options.setDefault("jobs", std::to_string(project.jobs.value_or(1)));
    const std::vector<FileToRepair> tests = filesToRepair(options, project);

    const Interrupts interrupts;
    EventLog log;
    RepairCommand repairer{log, LoggedEffects(log), options.has("apply"), options.has("accept-unsure"),
                           interrupts.asCancellation()};
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(static_cast<std::size_t>(jobsFrom(options)));
    for (auto& worker : workers)
        worker = std::jthread([&] {
            for (std::size_t index = next++; index < tests.size() && !repairer.cancelled(); index = next++)
                repairer.repair(tests[index]);
        });
    workers.clear();

    repairer.printSummary();
    if (interrupts.received() != 0)
        return interrupts.exitCode();
    const std::size_t failing =
        repairer.counts[RepairVerdict::Broken] + repairer.counts[RepairVerdict::Unsure];
    return failing > 0 ? exit_code::failed : exit_code::fine;
}

} // namespace reprise::commands
