#pragma once

#include "engine/repair/confidence.h"
#include "engine/repair/trial.h"

namespace reprise {

/// A search, and the run from the start with what it has found. That has only a result if the search failed.
struct Attempt {
    SearchResult search;
    Trial trial;

    bool passed() const { return trial.result.passed; }
    /// The time after which another run of this test may give up on a step.
    std::chrono::milliseconds patience() const {
        return std::chrono::milliseconds(300) + 3 * trial.longestStep;
    }
};

/// All but the rivals. It refers to its arguments, to run the test again.
Findings findingsAbout(std::size_t decision, const Attempt& attempt, const TestOnApp& test);

} // namespace reprise
