#pragma once

#include "recorder/runtime/job.h"

namespace reprise::probe {

// The end of a test. Each throws Failure.
Task<> handle(Job& job, const wire::VerifyEnd& request);
Task<> handle(Job& job, const wire::Quit& request);

} // namespace reprise::probe
