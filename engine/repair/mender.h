#pragma once

#include "engine/repair/successor.h"
#include "engine/run/replay.h"

namespace reprise {

struct Repair : Mend {
    /// The file of the domain step that it is in, or empty for the test itself.
    std::string file;
    std::size_t at = 0;
};

struct Proposal {
    /// Only with repairs that a whole run has then proved.
    std::vector<Repair> repairs;
    /// By file, as in Repair: the fingerprints that this run took.
    std::map<std::string, json::object> fingerprints;
    /// `passed`, or why the test cannot be repaired.
    json::object result;
};

/// Replays the steps, following each lost target to its likely successor, and then proves the result by
/// replaying it from the start with every check as it was. `reset` gives a result.
Proposal proposeRepairs(const std::vector<Entry>& entries, StepRunner& steps, Replayer& replayer,
                        const std::function<json::object()>& reset, const Manner& manner);

/// The entries of `file` with the proposal's repairs and fingerprints.
std::vector<Entry> repaired(std::vector<Entry> entries, const Proposal& proposal,
                            const std::string& file = {});
events::Rewritten repairEvent(const std::vector<Entry>& entries, const Proposal& proposal);
json::array describeRepairs(const Proposal& proposal);

} // namespace reprise
