#pragma once

#include "engine/compare/observed_run.h"
#include "engine/compare/reported_lines.h"

/// Tells from the runs so far where two builds differ. It does no I/O.
namespace reprise {

struct RunDifferences {
    /// What every run of one build has and no run of the other, where enough runs agree about that.
    std::vector<DifferingStep> confirmed;
    /// Further runs may confirm or clear something.
    bool wantsMoreRuns = false;
    /// The steps whose effects or output differ so far, confirmed or not.
    std::set<std::size_t> suspectedSteps;
    /// A step fails in some runs of one build, and in none of the other.
    bool isUnsteady = false;
    std::size_t comparedSteps = 0;
    Strings notes;
    Strings varying;
};

/// Each build needs a run. `steps` is the number of the test's steps.
RunDifferences differencesOf(const OfBuilds<std::vector<ObservedRun>>& runs, std::size_t steps,
                             bool comparesTime);

} // namespace reprise
