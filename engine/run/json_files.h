#pragma once

#include "engine/os/files.h"

#include <optional>
#include <vector>

namespace reprise {

/// The files under a folder that end in `.json` in any case, sorted. It follows links, and enters each folder
/// once. A broken link that may have led to tests is listed too, so that reading it names the fault.
std::vector<fs::path> jsonFilesIn(const fs::path& folder);

/// The one of those files that has this path in the folder, with or without its extension.
std::optional<fs::path> jsonFileNamed(const fs::path& folder, const std::string& name);

} // namespace reprise
