#pragma once

#include "engine/os/files.h"
#include "formats/reports/report.h"

namespace reprise {

constexpr const char* resultsFileName = "results.json";
constexpr const char* indexFileName = "index.html";

/// Writes results.json and index.html into the folder, and the JUnit file if one is named. Only that one must
/// succeed, so that tests also run where nothing can be written.
void writeReports(const SuiteReport& report, const fs::path& folder, const std::string& junit);

int exitCodeOf(const std::vector<TestOutcome>& outcomes, bool flakyFails);

} // namespace reprise
