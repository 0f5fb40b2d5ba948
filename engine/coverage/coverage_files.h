#pragma once

#include "engine/os/files.h"
#include "formats/reports/coverage.h"

namespace reprise {

inline constexpr const char* coverageFileName = "coverage.json";

/// Writes the JSON, its pictures and the page, and names them in the coverage. Throws Refusal.
void saveCoverage(Coverage& coverage, const fs::path& folder);
/// With its pictures, as far as they are still beside it. Throws Refusal.
Coverage loadCoverage(const fs::path& file);
/// Those of an earlier run would be taken for this one's.
void removeCoverage(const fs::path& folder);

} // namespace reprise
