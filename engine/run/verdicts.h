#pragma once

#include "engine/app/driver.h"

namespace reprise {

/// Adds the errors that the app has raised to the result of what caused them. If `strict`, they fail it with
/// APP_ERROR, and otherwise each is a warning.
void judgeErrors(StepResult& result, std::vector<AppError> errors, bool strict);

/// The verdict on how the app has quit after a test.
StepResult judgeEnd(const AppEnd& end, bool strict);

} // namespace reprise
