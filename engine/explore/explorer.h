#pragma once

#include "engine/explore/reproducer.h"
#include "engine/explore/walker.h"

namespace reprise {

struct ReproducedFault {
    /// No other has it.
    std::string name;
    std::size_t timesSeen = 0;
    Reproduction reproduction;
};

struct Explored {
    ExploredExtent extent;
    std::vector<ReproducedFault> faults;
    std::vector<Blemish> notes;
    Strings warnings;
};

/// Walks through the app until the time is up, and then confirms and shrinks what it has found. If it is
/// cancelled, what it has seen so far is unconfirmed. Throws Unreachable if it could do nothing at all.
Explored explore(const ExploreSettings& settings, const ExploreBench& bench);

} // namespace reprise
