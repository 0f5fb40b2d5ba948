#pragma once

#include "engine/run/step_runner.h"
#include "formats/model/step_place.h"

/// Making a check that has failed expect what the app shows.
namespace reprise {

/// Whether this result of its step has the check fail on a value that could take the expected one's place.
bool mayAcceptShown(const Check& check, const StepPlace& place, const StepResult& result);

/// The check with each expectation that fails replaced, so that it holds now. A new picture gets a new name
/// in `picturesFolder`, so that the old one is there after an undo. Throws Refusal if the app no longer shows
/// what `result` tells of, or if no such check holds.
Check withShownAccepted(const Check& check, const StepPlace& place, const StepResult& result,
                        StepRunner& steps, const fs::path& picturesFolder);

} // namespace reprise
