#pragma once

#include "formats/model/fingerprint.h"

namespace reprise {

/// Something on screen now that may be what a lost target meant.
struct SuccessorCandidate {
    Fingerprint traits;
    /// The name that stands for it in the `among` of its peers.
    std::string label;
};

/// The one candidate that is plainly the successor of what had this target and these fingerprints. Something
/// that already stood beside the old element never is.
std::optional<std::size_t> successorAmong(const Target& target, const std::vector<Fingerprint>& fingerprints,
                                          const std::vector<SuccessorCandidate>& candidates);
/// The same for what has only a name and a place in a list, such as a menu entry or a column.
std::optional<std::string> successorName(const std::string& name,
                                         const std::vector<Fingerprint>& fingerprints, const Strings& names);

} // namespace reprise
