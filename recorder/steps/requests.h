#pragma once

#include "recorder/tree/refs.h"

namespace reprise::probe {

/// Carries out the job's request, and gives its result whether it passed or failed.
Task<json::object> serve(Job& job, Refs& refs);

} // namespace reprise::probe
