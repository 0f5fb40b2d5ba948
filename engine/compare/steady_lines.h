#pragma once

#include "engine/compare/line_pattern.h"

namespace reprise {

/// What each run of one build has at one step.
using LinesOfRuns = std::vector<ScreenLines>;

/// What every run of a build has, letter for letter or with parts that vary.
class SteadyLines {
public:
    /// There must be a run.
    explicit SteadyLines(const LinesOfRuns& runs);

    /// Those that no run of the other build has. A line that comes twice here and once there counts once.
    std::vector<ScreenLine> missingFrom(const LinesOfRuns& others) const;
    /// The lines with parts that vary.
    std::vector<ScreenLine> varying() const;
    bool areRunsAlike() const { return areRunsAlike_; }

private:
    ScreenLines exact_;
    /// The most particular comes first.
    std::vector<LinePattern> patterns_;
    bool areRunsAlike_ = true;
};

} // namespace reprise
