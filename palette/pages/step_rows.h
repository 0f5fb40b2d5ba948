#pragma once

#include "palette/parts/controls.h"
#include "palette/parts/rows.h"

namespace reprise::palette {

/// The rows of the list, and the step or check that each stands for. A heading stands for its first step.
struct StepRows {
    std::vector<Row> rows;
    std::vector<StepPlace> places;
};

StepRows stepRowsOf(const PaletteState& state);
Row::Mark markOf(ShownPart::Outcome outcome);

inline bool isOneCheck(const ShownStep& step) {
    return step.onlyChecks && step.checks.size() == 1;
}

} // namespace reprise::palette
