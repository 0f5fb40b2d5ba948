#pragma once

#include "formats/base/enum_names.h"

namespace reprise {

/// From the least alike up. With `Resembles` one name holds the other, or differs in a few letters.
BOOST_DEFINE_ENUM_CLASS(NameLikeness, Unrelated, SharesWords, Resembles, Same)

/// What something on screen now has in common with what a lost target meant.
struct Similarity {
    /// Something with this score is taken for the successor, if nothing else has as much.
    static constexpr int convincingScore = 3;

    NameLikeness name = NameLikeness::Unrelated;
    /// An id that a form editor has made up, such as `lineEdit_2`, does not count.
    bool sameId = false;
    bool otherId = false;
    /// It has the same placeholder, tooltip or accessible name.
    bool sameHint = false;
    /// It stands between the same peers.
    bool samePlace = false;
    /// The recording shows that nothing with its name stood beside the old element.
    bool isNew = false;
    /// The old element had a peer with its own name.
    bool hadNamesake = false;
    int score = 0;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("sameId", self.sameId);
        field("otherId", self.otherId);
        field("sameHint", self.sameHint);
        field("samePlace", self.samePlace);
        field("isNew", self.isNew);
        field("hadNamesake", self.hadNamesake);
        field("score", self.score);
    }

    bool convinces() const { return score >= convincingScore; }
    /// How well it is known by what it is, and not by where it stands. Only those of one rank are rivals.
    int rank() const {
        if (sameId || name == NameLikeness::Same)
            return sameId ? 3 : 2;
        return sameHint || name == NameLikeness::Resembles ? 1 : 0;
    }
    bool beats(const Similarity& other) const {
        return rank() != other.rank() ? rank() > other.rank() : score > other.score;
    }
};

} // namespace reprise
