#pragma once

#include "cli/base/options.h"
#include "cli/runner/test_run.h"
#include "formats/files/project_file.h"

namespace reprise {

/// The options that say how to start a test's app. `test`, `repair` and `shrink` share them.
std::vector<Option> appOptions();
/// Those that choose among tests.
std::vector<Option> filterOptions();

/// Reads the tests that the paths name, and keeps those that the filters let through. Every file is read
/// before any app starts, and every fault is reported. Finding none is a UsageError. Each case is a test of
/// its own, and those with `skip` are kept.
std::vector<PlannedTest> selectTests(const Options& options, const ProjectConfig& project);

/// The app that the options or the project name, as a test with no steps. Throws UsageError if they name
/// none.
PlannedTest appWithoutTest(const Options& options, const ProjectConfig& project);

/// What `--shard I/N` says, from 1.
struct Shard {
    std::int64_t number = 1;
    std::int64_t count = 1;
};
Option shardOption();
Shard shardFrom(const Options& options);
/// What tells that shards were taken from the same tests.
std::string digestOfSelection(const std::vector<PlannedTest>& tests);

fs::path outFolderFor(const Options& options, const ProjectConfig& project);

} // namespace reprise
