#pragma once

#include "formats/model/target.h"

namespace reprise {

/// The traits that an element had when it was recorded, other than those in its target. A repair tells the
/// element's successor by them. Its peers are the elements with the same role in the same window.
struct Fingerprint {
    std::optional<Role> role;
    std::optional<std::string> className;
    std::optional<std::string> name;
    std::optional<std::string> id;
    /// A short hash of each peer's name, with `*` in its own place.
    std::optional<std::string> among;
    /// The kind of message box that it is in.
    std::optional<std::string> in;
    /// Its number among its peers, if they are too many for `among` to reach both ends.
    std::optional<int> at;
    /// A short hash of each of its other names, such as a placeholder, and of its tooltip.
    std::optional<std::string> hints;
    /// What a step did, as `writtenMarks` gives it. Such a fingerprint is of the step, and has no other
    /// trait.
    std::optional<std::string> effects;

    /// The order in which a file had the traits, so that saving that file again does not shuffle them.
    Strings writtenOrder;

    /// It is in codec/model_json.h.
    static constexpr bool hasOwnCodec = true;
    static void fields(auto& self, auto& field) {
        field("role", self.role);
        field("class", self.className);
        field("name", self.name);
        field("id", self.id);
        field("among", self.among);
        field("in", self.in);
        field("at", self.at);
        field("hints", self.hints);
        field("effects", self.effects);
    }
    bool operator==(const Fingerprint& other) const {
        return role == other.role && className == other.className && name == other.name && id == other.id &&
               among == other.among && in == other.in && at == other.at && hints == other.hints &&
               effects == other.effects;
    }
};

/// How many peers `among` holds on either side.
inline constexpr std::size_t peersEachSide = 12;

inline constexpr std::size_t mostFingerprintsPerKey = 3;

/// A few fingerprints for each target, under its fingerprintKey or columnKey.
using Fingerprints = OrderedMap<std::vector<Fingerprint>>;

/// The key of the whole element that a target names.
std::string fingerprintKey(const Target& target);
std::string columnKey(const Target& target, const std::string& column);
/// The keys of the element, and of each column that the target names.
Strings fingerprintKeys(const Target& target);
/// What stands for a target where a step names a button, a tab or a menu entry by its text alone.
Target namedTarget(Role role, const std::string& name);

std::vector<Fingerprint> fingerprintsAt(const Fingerprints& all, const std::string& key);
/// Adds those that are new, up to the most that are kept for one target.
void addFingerprints(std::vector<Fingerprint>& known, const std::vector<Fingerprint>& more);
void addFingerprints(Fingerprints& all, const Fingerprints& more);

/// The spelling of a name in stored keys and hashes, without marks such as those in "Save…" and "Next >". It
/// is a part of the test file's format, and so must never change. It does not decide which names a target
/// matches.
std::string fingerprintSpelling(const std::string& name);
/// What stands for a peer with this name in `among`.
std::string peerHash(const std::string& name);
/// The `among` of the one at `own` in this list of names.
std::string amongPeers(const Strings& names, std::size_t own);

} // namespace reprise
