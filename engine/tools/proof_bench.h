#pragma once

#include "engine/prove/bench.h"
#include "engine/tools/test_app.h"

namespace reprise {

/// Runs steps with this test's header in fresh apps, as `reprise test` would. The runs go into a log of their
/// own, because most are meant to fail, and would be taken for the test's results.
ProofBench benchFor(PlannedTest test, Cancelled cancelled);

/// Looks at this app between its steps.
std::unique_ptr<ProofApp> appUnderProof(TestApp& app, bool isStrict, Cancelled cancelled);
/// The first few hundred regular files in and under a working folder, less hidden ones and links.
std::vector<fs::directory_entry> watchedFilesIn(const fs::path& folder);

} // namespace reprise
