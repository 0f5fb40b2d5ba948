#pragma once

#include "recorder/runtime/failure.h"

namespace reprise::probe {

/// Throws a Failure with `interruption` if what one of the test's handlers waits for is shown and in reach.
void requireNoInterruption(const wire::RunStep& request);

} // namespace reprise::probe
