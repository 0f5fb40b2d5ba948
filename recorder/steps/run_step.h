#pragma once
#include "recorder/runtime/job.h"

namespace reprise::probe {

/// Does a step's action, and then makes its checks. Throws Failure.
Task<> handle(Job& job, const wire::RunStep& request);
/// Names the dialog that waits for an answer, if one does.
void addPendingDialog(StepResult& result);

} // namespace reprise::probe
