#pragma once

#include "engine/prove/replays.h"

namespace reprise {

/// A step gives way to its literal form.
struct Healing {
    std::size_t at = 0;
    std::vector<Step> literal;
};

/// The entries that take the place of one. The last has its checks.
std::vector<Entry> healedEntries(const Entry& entry, const std::vector<Step>& literal);
StepsToProve withHealing(StepsToProve steps, const Healing& healing);

/// Tries the literal forms of the step that differs and of a few before it, and gives the first with which a
/// replay does what was shown there.
std::optional<Healing> findHealing(const StepsToProve& steps, const Mismatch& mismatch,
                                   const ProofBench& bench);

} // namespace reprise
