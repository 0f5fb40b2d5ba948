#pragma once

#include "formats/reports/build_comparison.h"

namespace reprise {

/// Both sides of each step that differs, with their pictures, and a line for each other test.
std::string comparisonPage(const BuildComparison& comparison);

} // namespace reprise
