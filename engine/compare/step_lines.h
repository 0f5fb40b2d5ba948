#pragma once

#include "engine/compare/observed_run.h"
#include "engine/compare/reported_lines.h"
#include "engine/compare/steady_lines.h"

/// Brings each kind of effect into one form, as lines at places.
namespace reprise {

using RunsOfBuilds = OfBuilds<std::vector<const ObservedRun*>>;

/// What each run has after the step with this number, which all of them have reached. A run that has no
/// screen there gives none. Output, errors and URLs are all since the start, so that a line which is read a
/// step late in some runs makes no difference.
OfBuilds<LinesOfRuns> linesAfterStep(const RunsOfBuilds& runs, std::size_t number, DifferenceKind kind);

/// Takes out the lines that tell the order of a view or a file, where that differs in more than its order.
void dropNeedlessOrders(LinesOfBuilds& lines);
/// The lines as a report has them. Of very many it gives the first, and their number.
Strings linesInWords(const std::vector<ScreenLine>& lines, DifferenceKind kind);

} // namespace reprise
