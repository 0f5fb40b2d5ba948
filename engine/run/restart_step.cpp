#include "engine/run/step_runner.h"

namespace reprise {

StepOutcome StepRunner::runRestart(const Step& /*written*/, const RunOptions& /*options*/) {
    throw unsupported("this Reprise cannot restart an app in its home.");
}

} // namespace reprise
