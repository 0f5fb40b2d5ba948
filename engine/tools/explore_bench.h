#pragma once

#include "engine/explore/explored_app.h"
#include "engine/tools/test_app.h"

namespace reprise {

/// Real apps for an exploration, with a start for each test. Each job's steps are a run in the log, and so is
/// each finding's test. The evidence of those goes into `evidenceFolder`.
ExploreBench exploreBenchFor(const std::vector<PlannedTest>& starts, EventLog& log,
                             const fs::path& evidenceFolder, const Cancelled& cancelled);

/// With the header of its start, but strict, and with nothing that describes that test.
Test testOfFinding(const FindingTest& finding, const PlannedTest& start, const std::string& name);

} // namespace reprise
