#pragma once

#include "formats/steps/kinds/wait.h"
#include "recorder/ui/element.h"

namespace reprise::probe {

/// The text that a `wait` step goes by. Of a log or a console, that is the last line.
QString textToWaitFor(const Element& element);

/// Whether Qt's global thread pool has work, as it has during QtConcurrent::run.
bool threadPoolIsBusy();

/// Throws Failure for as long as the wait goes on.
void requireWaitIsOver(const steps::Wait& wait);

} // namespace reprise::probe
