#pragma once

#include "engine/prove/bench.h"
#include "engine/tools/test_app.h"

namespace reprise {

/// Runs steps with this test's header in fresh apps, as `reprise test` would. The runs go into a log of their
/// own, because most are meant to fail, and would be taken for the test's results.
ProofBench benchFor(PlannedTest test, Cancelled cancelled);

} // namespace reprise
