#pragma once
#include "recorder/steps/attempt.h"

namespace reprise::probe {

Task<> dragElement(const Attempt& attempt, const steps::Drag& step);
Task<> dropFilesOn(const Attempt& attempt, const steps::Drop& step);

} // namespace reprise::probe
