#pragma once
#include "recorder/steps/attempt.h"

namespace reprise::probe {

/// One try at a step's action. It throws Failure, and may be repeated while the job has delivered nothing.
Task<> tryAction(const Attempt& attempt);

} // namespace reprise::probe
