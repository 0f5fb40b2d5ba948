#include "formats/model/successor.h"

#include "formats/base/text.h"

#include <iterator>
#include <sstream>
#include <tuple>

namespace reprise {
namespace {

constexpr int convincingScore = Similarity::convincingScore;

Strings wordsOfTrait(const std::optional<std::string>& text) {
    std::istringstream stream(text.value_or(""));
    return {std::istream_iterator<std::string>(stream), {}};
}

bool hasPeer(const Strings& peers, const std::string& peer) {
    return std::ranges::find(peers, peer) != peers.end();
}

std::size_t countShared(const Strings& left, const Strings& right) {
    return std::ranges::count_if(left, [&](const std::string& word) { return hasPeer(right, word); });
}

/// A form editor names a new QLineEdit `lineEdit_2`, which tells only the order in which it was added.
bool hasMadeUpId(const Fingerprint& traits) {
    const std::string id = lowered(traits.id.value_or(""));
    return "q" + id.substr(0, id.find_last_not_of("_0123456789") + 1) ==
           lowered(traits.className.value_or(""));
}

/// The nearest peers on either side of `*` that both lists have, and how far `*` is from each.
auto placeBetweenSharedPeers(const Strings& peers, const Strings& others) {
    const auto own = std::ranges::find(peers, "*");
    const auto isShared = [&](const std::string& peer) { return peer != "*" && hasPeer(others, peer); };
    const auto after = std::find_if(own, peers.end(), isShared);
    const auto before = std::find_if(std::make_reverse_iterator(own), peers.rend(), isShared);
    return std::tuple(before == peers.rend() ? "" : *before, own - before.base(), after - own,
                      after == peers.end() ? "" : *after);
}

int scoreOfPlace(const Strings& before, const Strings& after) {
    if (before.empty() || after.empty())
        return 0;
    if (placeBetweenSharedPeers(before, after) == placeBetweenSharedPeers(after, before))
        return convincingScore + 1;
    const bool hasSamePeers =
        countShared(before, after) == before.size() && countShared(after, before) == after.size();
    return hasSamePeers ? convincingScore : 0;
}

/// A fingerprint lists only the nearest peers, so it cannot tell whether one far away is new.
bool reaches(const Fingerprint& old, const Fingerprint& now) {
    return old.among &&
           (!old.at || (now.at && std::cmp_less(std::abs(*old.at - *now.at), peersEachSide / 2)));
}

int scoreOfName(const Similarity& likeness, bool hasPlace) {
    switch (likeness.name) {
    case NameLikeness::Same:
        return 5;
    case NameLikeness::Resembles:
    case NameLikeness::SharesWords:
        return !hasPlace || likeness.isNew ? convincingScore : 2;
    case NameLikeness::Unrelated:
        break;
    }
    return 0;
}

std::optional<Similarity> likenessTo(const Fingerprint& old, const SuccessorCandidate& candidate) {
    const Fingerprint& now = candidate.traits;
    const Strings before = wordsOfTrait(old.among);
    const bool stoodBesideIt = !candidate.label.empty() && hasPeer(before, peerHash(candidate.label));
    const int place = scoreOfPlace(before, wordsOfTrait(now.among));
    Similarity likeness{.name = old.name && now.name ? likenessOfNames(*old.name, *now.name)
                                                     : NameLikeness::Unrelated,
                        .sameId = old.id && old.id == now.id && !hasMadeUpId(now),
                        .otherId = old.id && now.id && old.id != now.id,
                        .sameHint = countShared(wordsOfTrait(old.hints), wordsOfTrait(now.hints)) > 0,
                        .samePlace = place > convincingScore,
                        .isNew = !stoodBesideIt && !candidate.label.empty() && reaches(old, now),
                        .hadNamesake = old.name && hasPeer(before, peerHash(*old.name))};
    const bool sameName = likeness.name == NameLikeness::Same;
    if (!sameName && !likeness.sameId && stoodBesideIt)
        return std::nullopt;
    // An error box in place of a question is a change of behaviour, which no repair may hide.
    if (old.in && now.in && old.in != now.in)
        return std::nullopt;

    int score = scoreOfName(likeness, !before.empty()) + place + (likeness.sameHint ? convincingScore : 0);
    if (old.id && old.id == now.id)
        score += likeness.sameId ? 6 : convincingScore;
    if (old.at && old.at == now.at && score > 0)
        score += 1;
    if (old.className && now.className && old.className != now.className)
        score -= 1;
    if (likeness.otherId && !sameName && !hasMadeUpId(now))
        score += likenessOfNames(*old.id, *now.id) >= NameLikeness::Resembles ? 2 : -1;
    likeness.score = std::max(score, 0);
    return likeness.convinces() || likeness.isNew ? std::optional(likeness) : std::nullopt;
}

} // namespace

NameLikeness likenessOfNames(const std::string& before, const std::string& now) {
    const std::string a = lowered(fingerprintSpelling(before));
    const std::string b = lowered(fingerprintSpelling(now));
    if (a == b)
        return NameLikeness::Same;
    if (a.size() < 3 || b.size() < 3)
        return NameLikeness::Unrelated;
    if (a.find(b) != std::string::npos || b.find(a) != std::string::npos ||
        editDistance(a, b) <= a.size() / 4)
        return NameLikeness::Resembles;
    const Strings words = wordsOfTrait(a);
    const std::size_t shared = countShared(words, wordsOfTrait(b));
    if (shared == words.size())
        return NameLikeness::Resembles;
    return 2 * shared >= words.size() ? NameLikeness::SharesWords : NameLikeness::Unrelated;
}

std::optional<Similarity> likenessOf(const Target& target, const std::vector<Fingerprint>& fingerprints,
                                     const SuccessorCandidate& candidate) {
    std::optional<Similarity> best;
    for (Fingerprint old : fingerprints.empty() ? std::vector<Fingerprint>(1) : fingerprints) {
        if (target.name)
            old.name = target.name;
        if (target.id)
            old.id = target.id;
        if (const auto likeness = likenessTo(old, candidate); likeness && (!best || likeness->beats(*best)))
            best = likeness;
    }
    return best;
}

std::optional<Similarity> likenessOfName(const std::string& name,
                                         const std::vector<Fingerprint>& fingerprints, const Strings& names,
                                         std::size_t at) {
    return likenessOf({.name = name}, fingerprints,
                      {{.name = names[at], .among = amongPeers(names, at)}, names[at]});
}

} // namespace reprise
