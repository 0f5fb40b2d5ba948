#pragma once

#include "recorder/tree/refs.h"

namespace reprise::probe {

/// One try at a step's action. It throws Failure, and may be repeated while the job has delivered nothing.
Task<> tryAction(Job& job, const json::object& step, const Refs& refs);

} // namespace reprise::probe
