#include "cli/base/exit_code.h"
#include "cli/base/interrupts.h"
#include "cli/base/project.h"
#include "cli/commands/commands.h"
#include "cli/runner/selection.h"
#include "cli/runner/status_line.h"
#include "engine/coverage/coverage_files.h"
#include "engine/tools/covering.h"
#include "formats/codec/model_json.h"

#include <iostream>

namespace reprise::commands {

int coverage(const Words& arguments) {
    std::vector<Option> known{
        {"jobs", "N", "Run this many at once (1)"}, shardOption(), {"json", "", "Print the report as JSON"}};
    for (const auto& more : {filterOptions(), appOptions()})
        known.insert(known.end(), more.begin(), more.end());
    Options options(
        arguments, "coverage [PATH…] [OPTIONS] [-- APP [ARG…]]",
        "Replay the tests, and tell which controls, menu entries and dialogs they use or check, and "
        "which they only see. `reprise merge` joins the reports of shards.",
        known);
    const ProjectConfig project = projectDefaults();
    options.setDefault("jobs", std::to_string(project.jobs.value_or(1)));
    const fs::path outFolder = outFolderFor(options, project);
    const Shard shard = shardFrom(options);
    const std::vector<PlannedTest> selected = selectTests(options, project);
    std::vector<PlannedTest> tests;
    for (auto at = shard.number - 1; at < std::ssize(selected); at += shard.count)
        tests.push_back(selected[at]);

    removeCoverage(outFolder);
    const Interrupts interrupts;
    const StatusLine line(true);
    Coverage coverage = measureCoverage(tests, jobsFrom(options), interrupts.asCancellation(),
                                        [&](const std::string& status) { line.print({}, status); });
    line.print({});
    // A part of the tests would pass for the whole.
    if (interrupts.received() != 0)
        return interrupts.exitCode();
    coverage.shard = shard.number;
    coverage.shards = shard.count;
    coverage.selection = shard.count > 1 ? digestOfSelection(selected) : "";
    saveCoverage(coverage, outFolder);
    std::cout << (options.has("json") ? compactJson(toJsonValue(coverage))
                                      : withoutControlCharacters(describeCoverage(coverage)))
              << "\n";
    return coverage.failures.empty() ? exit_code::fine : exit_code::failed;
}

} // namespace reprise::commands
