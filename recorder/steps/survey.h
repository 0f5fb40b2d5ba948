#pragma once
#include "recorder/runtime/job.h"

namespace reprise::probe {

/// Tells the host what this process has of a step's aim, so that it can choose among several.
Task<> handle(Job& job, const wire::Survey& survey);

} // namespace reprise::probe
