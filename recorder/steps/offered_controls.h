#pragma once

#include "recorder/runtime/job.h"

namespace reprise::probe {

/// Tells the explorer what a person could use now, less what it must not touch.
Task<> handle(Job& job, const wire::ReadControls& request);

} // namespace reprise::probe
