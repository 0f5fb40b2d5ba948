#pragma once

#include "recorder/runtime/job.h"

namespace reprise::probe {

/// Waits until a step's checks hold. Throws Failure.
Task<> runChecks(Job& job, const wire::RunStep& request);

} // namespace reprise::probe
