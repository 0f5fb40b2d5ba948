#pragma once
#include "recorder/steps/attempt.h"

namespace reprise::probe {

/// Each also waits until what it has set in motion has stopped.
Task<> swipeElement(const Attempt& attempt, const steps::Swipe& step);
Task<> pinchElement(const Attempt& attempt, const steps::Pinch& step);

} // namespace reprise::probe
