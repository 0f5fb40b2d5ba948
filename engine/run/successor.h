#pragma once

#include "engine/run/retarget.h"
#include "engine/run/step_runner.h"

/// What a lost target has probably become. The app must still be as the failed step left it.
namespace reprise {

/// For the action or the check that has just failed. Throws Refusal if the app refuses to look.
std::optional<Retarget> findRetarget(const Entry& entry, const StepOutcome& failure, StepRunner& steps);

/// The same as a hint in a failure, which stands without one.
std::optional<Aim> likelySuccessor(const Entry& entry, const StepOutcome& failure, StepRunner& steps);

/// Whether the check has its expected value in its target, because it has nothing else to expect.
bool expectsItsName(const Check& check);

} // namespace reprise
