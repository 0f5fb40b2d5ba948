#pragma once

#include "recorder/ui/screen_state.h"

#include <map>
#include <set>

namespace reprise::probe {

/// What has been on screen before, against which a value counts as new.
struct SeenValues {
    /// Hashes of outline lines, and of the identifiers in them.
    std::set<std::size_t> lines;
    std::set<std::size_t> values;
    /// How many rows each table had.
    std::map<const void*, int> rows;
};

/// Each identifier, such as an order's number, that is on screen for the first time and could be read again
/// in another run. The first call only learns what is there.
std::vector<wire::ValueAppeared> newValuesIn(const ScreenState& screen);

} // namespace reprise::probe
