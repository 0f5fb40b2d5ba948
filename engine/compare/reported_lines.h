#pragma once

#include "formats/model/screen_lines.h"

#include <map>

namespace reprise {

/// Something of each build.
template <class Value>
struct OfBuilds {
    Value ofOld;
    Value ofNew;
};

using LinesOfBuilds = OfBuilds<std::vector<ScreenLine>>;

/// Remembers the differences of one kind that earlier steps have had, so that each is told where it arises.
class ReportedLines {
public:
    /// For what an app shows or has stored. A difference is old if the same words have differed at its place
    /// before, so a wrong row is not told again when it is selected, or when its tab comes back.
    LinesOfBuilds takeNewStates(const LinesOfBuilds& lines);
    /// For all that an app has printed so far. A line that is printed once more is new.
    LinesOfBuilds takeNewEmissions(const LinesOfBuilds& lines);

private:
    OfBuilds<ScreenLines> lines_;
    OfBuilds<std::set<ScreenLine>> words_;
};

} // namespace reprise
