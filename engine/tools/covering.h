#pragma once

#include "engine/tools/test_app.h"
#include "formats/reports/coverage.h"

namespace reprise {

/// Runs each test in a fresh app, logs what its steps see and touch, and adds that up. `onProgress` may be
/// empty, and is never called twice at once. Throws Unreachable if no app could be started.
Coverage measureCoverage(const std::vector<PlannedTest>& tests, std::size_t jobs, const Cancelled& cancelled,
                         const OnProgress& onProgress);

} // namespace reprise
