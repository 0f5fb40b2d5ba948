#pragma once

#include "cli/app/app_spec.h"
#include "cli/options.h"
#include "formats/json.h"

namespace reprise {

/// The defaults in `reprise.json` of the current folder, or none. Throws UsageError with file and line.
json::object projectDefaults();

/// The tests folder: --tests-dir, the project's `testsDir`, or uitest.
fs::path testsFolderFor(const Options& options, const json::object& project);

/// Fills in what an `app` says. Its relative paths start at `folder`.
void applyApp(AppSpec& spec, const json::object& app, const fs::path& folder);

} // namespace reprise
