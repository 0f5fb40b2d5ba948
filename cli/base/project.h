#pragma once

#include "cli/base/options.h"
#include "engine/app/app_spec.h"
#include "formats/files/project_file.h"

namespace reprise {

/// The defaults in `reprise.json` of the current folder, or none. Throws UsageError with file and line.
ProjectConfig projectDefaults();
/// Whether the defaults come from this file, so that it is no test.
bool isProjectFile(const fs::path& file);

/// `app` is what the help calls the app.
Option startTimeoutOption(const std::string& app);
Option childrenOption();
std::chrono::seconds startTimeoutFrom(const Options& options);
std::int64_t jobsFrom(const Options& options);

/// The tests folder: --tests-dir, the project's `testsDir`, or uitest.
fs::path testsFolderFor(const Options& options, const ProjectConfig& project);

} // namespace reprise
