#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "engine/prove/file_edits.h"
#include "engine/prove/mismatch_report.h"
#include "engine/prove/prover.h"
#include "engine/run/test_store.h"
#include "engine/tools/proof_bench.h"
#include "formats/base/text.h"
#include "formats/files/test_file.h"
#include "formats/reports/evidence.h"

#include <boost/algorithm/string/split.hpp>

#include <iostream>

namespace reprise::commands {
namespace {

struct FileProof {
    std::string name;
    std::string file;
    /// Why it was not tried.
    std::optional<std::string> skipped;
    std::optional<Proof> proof;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("file", self.file);
        field("skipped", self.skipped);
        field(flattened, self.proof);
    }
};

/// The steps were shown with the first case, so only that is proved.
std::vector<PlannedTest> firstCasesOf(std::vector<PlannedTest> tests) {
    std::set<std::string> seen;
    std::erase_if(tests, [&](const PlannedTest& test) { return !seen.insert(test.loaded.file).second; });
    return tests;
}

/// Nothing to accept none, and empty to accept all.
std::optional<std::vector<std::size_t>> numbersToAccept(const Options& options, std::size_t files) {
    if (options.text("budget") == "0" && (options.has("accept") || options.has("accept-only")))
        throw UsageError(
            "with --budget 0 no check is proposed, so none could be accepted. Give it some seconds.");
    if (!options.has("accept-only"))
        return options.has("accept") ? std::optional(std::vector<std::size_t>()) : std::nullopt;
    if (files > 1 || options.has("accept"))
        throw UsageError(
            "--accept-only is for one test, and does not go with --accept. Name that test's file.");
    Words words;
    boost::split(words, joined(options.all("accept-only"), ","), [](char each) { return each == ','; });
    std::vector<std::size_t> numbers;
    for (const std::string& word : words)
        numbers.push_back(static_cast<std::size_t>(parseNumber(word, "--accept-only", 1, 1'000'000)));
    return numbers;
}

struct ProveCommand {
    EventLog& log;
    ProofOptions options;
    std::optional<std::vector<std::size_t>> accepts;
    fs::path outFolder;
    Cancelled cancelled;
    std::set<std::string> stems;

    /// The changes are events of a recording of their own, so that they can be undone.
    void store(const PlannedTest& test, const std::vector<Healing>& healings,
               const std::vector<ProposedCheck>& accepted) const {
        std::string bytes = readFile(test.file);
        if (digestOf(bytes) != test.loaded.digest)
            throw conflict(test.file.string() + " was changed while it was being proved. Prove it again.");
        const Workspace workspace{fs::current_path(), test.testsFolder};
        Secrets secrets(workspace.usersFile());
        Journal journal(log, workspace.recordingStart(RecordingPurpose::Record));
        journal.append(Actor::Person, withoutSecrets(loadTestFile(test.file, Actor::Runner), secrets));
        for (const Healing& healing : healings) {
            bytes = withHealedStep(bytes, readTestFile(bytes, test.file.string()).entries, healing);
            journal.edit(Actor::Person, std::nullopt,
                         [&](const Recording& now) { return healingEvent(now.entries, healing); });
        }
        if (!accepted.empty()) {
            bytes = withAcceptedChecks(bytes, accepted);
            journal.edit(Actor::Person, std::nullopt,
                         [&](const Recording& now) { return acceptanceEvent(now.entries, accepted); });
        }
        writeAtomically(fs::canonical(test.file), bytes, Existing::Replace);
        journal.append(Actor::Person, events::Exported{test.loaded.file, digestOf(bytes)});
        log.sync();
    }

    fs::path evidenceFor(const std::string& name) {
        std::string stem = evidence::stemFor(name);
        for (int number = 2; !stems.insert(stem).second; ++number)
            stem = evidence::stemFor(name) + "-" + std::to_string(number);
        // Evidence from an earlier proof would be taken for this one's.
        std::error_code ignored;
        for (const char* ending : proofEvidenceEndings)
            fs::remove(outFolder / (stem + ending), ignored);
        return outFolder / stem;
    }

    FileProof proveFile(const PlannedTest& test) {
        FileProof result{test.name, test.file.string()};
        const TestHeader& header = test.loaded.test.header;
        if (header.skip || header.knownFailure) {
            result.skipped = header.skip.value_or("known failure: " + header.knownFailure.value_or(""));
            return result;
        }
        Proof& proof = result.proof.emplace();
        try {
            options.evidence = evidenceFor(test.name);
            options.hasOtherCases = loadTestFile(test.file, Actor::Runner).test.header.cases.size() > 1;
            const ProofAndHealings found =
                reprise::prove(stepsOfFile(test.loaded, log), options, benchFor(test, cancelled));
            Proof stored = found.proof;
            if (accepts && stored.result.passed && std::ranges::any_of(*accepts, [&](std::size_t number) {
                    return number > stored.proposals.size();
                }))
                throw UsageError("--accept-only names a proposal that there is not: the proof has proposed " +
                                 counted(stored.proposals.size(), "check") + ". The file is unchanged.");
            const std::vector<ProposedCheck> accepted = accepts && stored.result.passed
                                                            ? acceptProposals(stored, *accepts)
                                                            : std::vector<ProposedCheck>();
            if (!found.healings.empty() || !accepted.empty())
                store(test, found.healings, accepted);
            proof = std::move(stored);
        } catch (const UsageError&) {
            throw;
        } catch (const std::exception& error) {
            proof.result = failureFrom(error, cancelled);
        }
        return result;
    }
};

std::string verdictOf(const FileProof& file) {
    if (!file.proof)
        return "SKIPPED";
    if (file.proof->result.passed)
        return file.proof->healed.empty() ? "PROVED" : "HEALED";
    return file.proof->difference ? "DIFFERS" : "UNPROVED";
}

std::string summaryOfProofs(const std::vector<FileProof>& files) {
    std::size_t proved = 0;
    std::size_t tried = 0;
    std::size_t added = 0;
    std::size_t open = 0;
    bool blamesShown = false;
    for (const FileProof& file : files) {
        if (!file.proof)
            continue;
        ++tried;
        proved += file.proof->result.passed ? 1 : 0;
        blamesShown = blamesShown || (file.proof->result.reason == Reason::Unproved &&
                                      file.proof->basis == ProofBasis::Shown);
        for (const ProposedCheck& proposal : file.proof->proposals)
            ++(proposal.accepted ? added : open);
    }
    std::string text = std::to_string(proved) + " of " + counted(tried, "test") + " proved.";
    if (added > 0)
        text += " Added " + counted(added, "check") + ".";
    else if (open > 0)
        text += " --accept adds the proposed checks, and --accept-only 1,2 some of them.";
    return text + (blamesShown ? " --ignore-shown proves a test as it is now." : "");
}

} // namespace

int prove(const Words& arguments) {
    std::vector<Option> known{
        {"accept", "", "Add every proposed check to its file"},
        {"accept-only", "N,N…", "Add the proposed checks with these numbers, for one test"},
        {"budget", "SECONDS",
         "How long to replay a test with steps left out (" + std::to_string(defaultProofBudget.count()) +
             "); 0 also proposes no checks"},
        {"ignore-shown", "", "Compare runs with each other, as for a test that was edited on purpose"},
        {"json", "", "Print the proofs as JSON"}};
    for (const auto& more : {filterOptions(), appOptions()})
        known.insert(known.end(), more.begin(), more.end());
    std::erase_if(known,
                  [](const Option& option) { return option.name == "case" || option.name == "last-failed"; });
    const Options options(
        arguments, "prove [PATH…] [OPTIONS] [-- APP [ARG…]]",
        "Replay each test in a fresh app, and compare what its steps do with what they did when "
        "they were shown. Then find the steps that nothing checks, and propose checks.",
        known);
    const ProjectConfig project = projectDefaults();
    const std::chrono::seconds budget(options.number("budget", defaultProofBudget.count(), 0, 86'400));
    const std::vector<PlannedTest> tests = firstCasesOf(selectTests(options, project));

    const Interrupts interrupts;
    EventLog log;
    ProveCommand command{log,
                         {.budget = budget, .ignoresShown = options.has("ignore-shown")},
                         numbersToAccept(options, tests.size()),
                         outFolderFor(options, project),
                         interrupts.asCancellation()};
    std::vector<FileProof> files;
    for (const PlannedTest& test : tests) {
        if (command.cancelled())
            break;
        const FileProof& file = files.emplace_back(command.proveFile(test));
        if (!options.has("json"))
            std::cout << verdictOf(file) << " " << file.name << " (" << file.file << ")\n"
                      << (file.proof ? describeProof(*file.proof) : "  " + file.skipped.value_or("") + "\n")
                      << std::flush;
    }
    std::cout << (options.has("json") ? compactJson(toJsonValue(files)) : summaryOfProofs(files)) << "\n";
    if (interrupts.received() != 0)
        return interrupts.exitCode();
    const auto isUnproved = [](const FileProof& file) { return file.proof && !file.proof->result.passed; };
    return std::ranges::any_of(files, isUnproved) ? exit_code::failed : exit_code::fine;
}

} // namespace reprise::commands
