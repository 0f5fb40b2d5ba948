#pragma once

#include "cli/runner/test_run.h"

namespace reprise {

/// Has a running host run the test, under the lease that `token` names, and copies the evidence to where the
/// test's plan wants it.
RunResult askHostToRun(const PlannedTest& test, int port, const std::string& token,
                       const Cancelled& cancelled);

} // namespace reprise
