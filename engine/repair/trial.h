#pragma once

#include "engine/repair/playback.h"
#include "engine/repair/step_effects.h"

#include <set>

namespace reprise {

/// A whole run of a repaired test.
struct Trial {
    struct Acted {
        StepAddress address;
        /// Its number in the test, or that of the domain step that it is in.
        std::size_t number = 0;
        StepEffects effects;
    };

    RunResult result;
    /// As in Proposal.
    std::map<std::string, Fingerprints> fingerprints;
    /// In the order in which they ran.
    std::vector<Acted> actions;
    std::chrono::milliseconds longestStep{0};

    /// How many recorded effects have come again, in steps other than these.
    std::size_t countMatchedEffects(const std::set<StepAddress>& except = {}) const;
};

/// Replays the test with the repairs, and with every check as it was. It fails as UNPROVED unless a check
/// follows the last step that has a new aim.
Trial runRepaired(const TestOnApp& test, const Repairs& repairs);

/// Replays it without the actions of some steps, to learn whether the test can tell. Gives the number of the
/// first check of a text, a number or the like that then fails. Checks of `own` do not count, because a field
/// shows what was typed into it, whichever field it is.
struct Omission {
    std::optional<std::string> failedCheck;
    std::size_t matchedEffects = 0;
};
Omission runWithout(const TestOnApp& test, const Repairs& repairs, const std::set<StepAddress>& omitted,
                    const std::vector<Target>& own, std::chrono::milliseconds patience);

/// Whether it expects something in particular, which a wrong element is unlikely to give as well.
bool expectsContent(const Check& check);

} // namespace reprise
