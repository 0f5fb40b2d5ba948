#pragma once

#include "engine/repair/page_tour.h"

#include <set>

namespace reprise {

/// What was taken for one lost thing. Every step that names that thing follows it.
struct Decision {
    /// As in Candidates.
    std::string lost;
    AimUse use = AimUse::Command;
    /// Those that are as well known by name and id as the likeliest, which comes first.
    std::vector<ReachableCandidate> options;
    std::size_t chosen = 0;
    /// The identities of other new elements, which are less alike.
    Strings newcomers;
    /// The options are to go back to the page that the test was on, and to stay at a namesake on this one.
    bool isReturn = false;
    /// The steps whose action follows it.
    std::set<StepAddress> actions;
    /// A check of it expects something in particular.
    bool isCheckedForContent = false;

    const ReachableCandidate& choice() const { return options[chosen]; }
};

struct SearchSettings {
    /// The option to take at each of the first decisions. After those, it is the likeliest.
    std::vector<std::size_t> choices;
    /// What earlier searches have found to be lost, and is not waited for again.
    std::set<std::string> knownLost;
    /// The longest wait for anything, in a search that may well be on a wrong track.
    std::optional<std::chrono::milliseconds> patience;
};

struct SearchResult {
    RunResult result;
    Repairs repairs;
    std::vector<Decision> decisions;
    /// As in SearchSettings.
    std::set<std::string> knownLost;
    /// How many actions and checks have passed.
    std::size_t progress = 0;
};

/// Replays the test from the start, and follows each lost target to a successor, on whichever page that is.
SearchResult searchForRepairs(const TestOnApp& test, const SearchSettings& settings);

} // namespace reprise
