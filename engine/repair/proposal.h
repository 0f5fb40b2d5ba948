#pragma once

#include "engine/run/retarget.h"
#include "formats/files/event.h"

#include <map>

namespace reprise {

struct Repair {
    Retarget retarget;
    /// The file of the domain step that it is in, or empty for the test itself.
    std::string file;
    std::size_t at = 0;
};

struct Proposal {
    /// Only repairs that a whole run has then proved.
    std::vector<Repair> repairs;
    /// The fingerprints that the proving run took, by file as in Repair.
    std::map<std::string, Fingerprints> fingerprints;
    /// It passed, or tells why the test cannot be repaired.
    RunResult result;
};

/// A repair as replies show it.
struct RepairInfo {
    /// The step's number, from 1.
    std::size_t n = 0;
    /// A JSON Pointer into the step.
    std::string pointer;
    Aim before;
    Aim after;
    std::string sentence;
    std::string file;

    static void fields(auto& self, auto& field) {
        field("n", self.n);
        field("field", self.pointer);
        field("before", self.before);
        field("after", self.after);
        field("sentence", self.sentence);
        field("file", self.file, unlessEmpty);
    }
    bool operator==(const RepairInfo&) const = default;
};

std::vector<RepairInfo> describeRepairs(const Proposal& proposal);

/// Step `at` of `file`, with the repairs that are for it.
Step withRepairs(Step step, const std::vector<Repair>& repairs, const std::string& file, std::size_t at);
/// The entries of `file` with the proposal's repairs and fingerprints.
std::vector<Entry> repaired(std::vector<Entry> entries, const Proposal& proposal,
                            const std::string& file = {});
events::Rewritten repairEvent(const std::vector<Entry>& entries, const Proposal& proposal);

} // namespace reprise
