#pragma once

#include "formats/entry.h"

#include <optional>
#include <span>

namespace reprise {

/// A fingerprint holds the traits that an element had when it was recorded, other than those in its target:
/// `class`, `id`, `name`, and `among`, which is a short hash of each peer's name with `*` in its own place.
/// Peers have the same role and window. Fingerprints are kept by what the target says, a few for each.

/// The key of a target's whole element, or of its column.
std::string fingerprintKey(const json::object& target);
std::string columnKey(const json::object& target, const std::string& column);
/// What stands for a target where a step names a button, tab or menu entry by its text alone.
json::object namedTarget(const std::string& role, const std::string& name);

/// The `among` of the one at `own` in this list of names.
std::string amongPeers(const std::vector<std::string>& names, std::size_t own);

void addFingerprints(json::object& fingerprints, const json::object& more);
/// Those of `all` that this step can use.
json::object fingerprintsFor(const json::object& step, const json::object& all);
/// Those that any of these steps can use, as a file holds them.
json::object fingerprintsOf(std::span<const Entry> entries);

/// Something on screen now that may be what a lost target meant.
struct Candidate {
    json::object traits;
    /// What stands for it in the `among` of its peers.
    std::string label;
};

/// The one candidate that is plainly the successor of what had this `name`, `id` and fingerprints. Something
/// that already stood beside the old element never is.
std::optional<std::size_t> successorAmong(const json::object& target, const json::array& fingerprints,
                                          const std::vector<Candidate>& candidates);
/// The same for what has only a name and a place in a list, such as a menu entry or a column.
std::optional<std::string> successorName(const std::string& name, const json::array& fingerprints,
                                         const std::vector<std::string>& names);

} // namespace reprise
