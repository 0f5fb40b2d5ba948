#include "cli/base/exit_code.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/earlier_reports.h"
#include "cli/runner/reports.h"
#include "cli/runner/selection.h"
#include "cli/runner/status_line.h"
#include "engine/coverage/coverage_files.h"
#include "formats/base/text.h"
#include "formats/reports/evidence.h"
#include "formats/reports/results_file.h"

#include <iostream>
#include <set>

namespace reprise::commands {
namespace {

/// A file that is named is taken for results, unless it has the name of a coverage report.
std::set<fs::path> filesCalled(const std::string& name, const Words& paths) {
    std::set<fs::path> files;
    for (const auto& path : paths) {
        if (!fs::exists(path))
            throw UsageError("there is no report or folder " + inQuotes(path) + ".");
        if (!fs::is_directory(path) &&
            (fs::path(path).filename() == coverageFileName) == (name == coverageFileName))
            files.insert(fs::canonical(path));
        for (const auto& entry : fs::is_directory(path) ? fs::recursive_directory_iterator(path)
                                                        : fs::recursive_directory_iterator())
            if (entry.path().filename() == name)
                files.insert(fs::canonical(entry));
    }
    return files;
}

std::set<fs::path> reportsIn(const Words& paths, const fs::path& outFolder) {
    std::set<fs::path> files = filesCalled(resultsFileName, paths);
    // It is what an earlier merge wrote, unless it is a shard's.
    const fs::path own = fs::weakly_canonical(outFolder / resultsFileName);
    if (files.size() > 1 && files.contains(own) && decodeReport(readFile(own), own.string()).shards == 1)
        files.erase(own);
    return files;
}

/// Nothing if the folders hold no coverage.
std::optional<int> mergeCoverage(const Words& paths, const fs::path& outFolder) {
    std::vector<Coverage> shards;
    const std::set<fs::path> files = filesCalled(coverageFileName, paths);
    for (const fs::path& file : files) {
        Coverage shard = loadCoverage(file);
        // It is what an earlier merge wrote, unless it is a shard's.
        if (files.size() == 1 || shard.shards > 1 ||
            file != fs::weakly_canonical(outFolder / coverageFileName))
            shards.push_back(std::move(shard));
    }
    if (shards.empty())
        return std::nullopt;
    Coverage whole = mergedCoverage(std::move(shards));
    saveCoverage(whole, outFolder);
    std::cout << withoutControlCharacters(describeCoverage(whole)) << "\n";
    return whole.failures.empty() ? exit_code::fine : exit_code::failed;
}

/// A shard ran elsewhere, so its evidence is found by name beside its report.
void gatherEvidence(RunResult& result, const fs::path& from, const fs::path& to) {
    for (const auto& file : evidence::filesOf(result)) {
        if (!file.isNamed())
            continue;
        const fs::path name = fs::path(*file.path).filename();
        if (!fs::is_regular_file(from / name))
            continue;
        writeAtomically(to / name, readFile(from / name), Existing::Replace);
        *file.path = (to / name).string();
    }
}

int mergeShards(const Words& arguments) {
    const Options options(
        arguments, "merge DIR… [OPTIONS]",
        "Join the reports of all shards into one, with their traces and their coverage. It fails if any test "
        "did.",
        {{"out-dir", "DIR", std::string("Where the whole report goes (") + defaultOutFolder + ")"},
         {"junit", "FILE", "Write a JUnit report"},
         {"fail-on-flaky", "", "Exit with 4 for a flaky test too"}});
    const ProjectConfig project = projectDefaults();
    const fs::path outFolder = outFolderFor(options, project);
    std::map<std::int64_t, std::pair<fs::path, SuiteReport>> shards;
    const std::set<fs::path> reports = reportsIn(options.words, outFolder);
    const std::optional<int> ofCoverage = mergeCoverage(options.words, outFolder);
    if (reports.empty() && ofCoverage)
        return *ofCoverage;
    if (reports.empty())
        throw UsageError("name the shards' --out-dir folders, each with its results.json or coverage.json: "
                         "reprise merge DIR…");
    for (const auto& file : reports) {
        SuiteReport report = decodeReport(readFile(file), file.string());
        if (!shards.empty() &&
            (shards.contains(report.shard) || shards.begin()->second.second.shards != report.shards))
            throw UsageError(file.string() + " is shard " + std::to_string(report.shard) + "/" +
                             std::to_string(report.shards) +
                             ", which does not fit the others. Merge the shards of one run, each once.");
        if (!shards.empty() && shards.begin()->second.second.selection != report.selection)
            throw UsageError(file.string() + " is a shard of other tests than the rest. Run all shards on "
                                             "one commit, with the same paths and filters.");
        shards[report.shard] = {file.parent_path(), report};
    }
    SuiteReport whole;
    for (std::int64_t number = 1; number <= shards.begin()->second.second.shards; ++number) {
        const std::string name =
            "shard " + std::to_string(number) + "/" + std::to_string(shards.begin()->second.second.shards);
        if (!shards.contains(number)) {
            // A job that died must not leave the suite green.
            whole.outcomes.push_back(
                {name, "", failedResult(Reason::Missing, "there is no report of " + name)});
            std::cerr << "reprise: there is no report of " << name << ".\n";
            continue;
        }
        auto& [folder, report] = shards.at(number);
        for (auto& outcome : report.outcomes) {
            const fs::path own = outFolder / ("shard-" + std::to_string(number));
            if (outcome.result)
                gatherEvidence(*outcome.result, folder, own);
            for (auto& earlier : outcome.earlier)
                gatherEvidence(earlier, folder, own);
            whole.outcomes.push_back(outcome);
        }
    }
    writeReports(whole, outFolder, options.text("junit", project.junit.value_or("")));
    std::cout << "Report: " << (outFolder / indexFileName).string() << "\n"
              << summaryOf(whole.outcomes) << "\n";
    const int ofTests =
        exitCodeOf(whole.outcomes, options.has("fail-on-flaky") || project.failOnFlaky.value_or(false));
    return ofTests != exit_code::fine ? ofTests : ofCoverage.value_or(exit_code::fine);
}

} // namespace

int merge(const Words& arguments) {
    try {
        return mergeShards(arguments);
    } catch (const std::exception&) {
        EarlierReports(arguments).removeForMerge();
        throw;
    }
}

} // namespace reprise::commands
