#pragma once
#include "recorder/runtime/job.h"

namespace reprise::probe {

/// Carries out the job's request, and fills in its response. Whatever is thrown on the way becomes a failed
/// response.
Task<> serve(Job& job);

} // namespace reprise::probe
