#pragma once

#include "recorder/runtime/failure.h"

namespace reprise::probe {

/// Throws a Failure with `interruption` if what one of the test's handlers waits for is shown and in reach. A
/// dialog that the waiting action or check names by its title is left to that.
void requireNoInterruption(const wire::RunStep& request, const Action& waiting = steps::Expect());
void requireNoInterruption(const wire::RunStep& request, const Check& waiting);

} // namespace reprise::probe
