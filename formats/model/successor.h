#pragma once

#include "formats/model/fingerprint.h"
#include "formats/model/likeness.h"

namespace reprise {

/// Something on screen now that may be what a lost target meant.
struct SuccessorCandidate {
    Fingerprint traits;
    /// The name that stands for it in the `among` of its peers.
    std::string label;
};

NameLikeness likenessOfNames(const std::string& before, const std::string& now);

/// How like it is to what had this target and these fingerprints. Nothing if it cannot be the successor, as
/// something that already stood beside the old element never is.
std::optional<Similarity> likenessOf(const Target& target, const std::vector<Fingerprint>& fingerprints,
                                     const SuccessorCandidate& candidate);
/// The same for what has only a name and a place in a list, such as a menu entry or a column.
std::optional<Similarity> likenessOfName(const std::string& name,
                                         const std::vector<Fingerprint>& fingerprints, const Strings& names,
                                         std::size_t at);

} // namespace reprise
