#pragma once

#include "cli/setup/project_files.h"
#include "formats/files/project_file.h"

namespace reprise {

/// A `.gitignore` that keeps the project's reports and passwords out of Git.
SetupFile ignoreRulesFor(const ProjectConfig& project);

} // namespace reprise
