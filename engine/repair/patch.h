#pragma once

#include "engine/os/files.h"
#include "engine/repair/proposal.h"

namespace reprise {

/// A file with repairs made in place, so that its comments and layout stay.
struct Patch {
    fs::path file;
    std::string before;
    std::string after;
    /// Unified, of the steps only: it leaves out the fingerprints that are taken anew.
    std::string diff;
};

/// One for the test's own file, if `test` names it, and one for each domain step's file with repairs.
std::vector<Patch> patchesFor(const Proposal& proposal, const fs::path& test = {});
/// Throws Refusal if the file has changed since the patch was made.
void applyPatch(const Patch& patch);

} // namespace reprise
