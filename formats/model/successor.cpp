#include "formats/model/successor.h"

#include "formats/base/text.h"

#include <iterator>
#include <sstream>
#include <tuple>

namespace reprise {
namespace {

/// A candidate needs this score to be taken.
constexpr int convincingScore = 3;

Strings peersIn(const Fingerprint& fingerprint) {
    std::istringstream stream(fingerprint.among.value_or(""));
    return {std::istream_iterator<std::string>(stream), {}};
}

bool hasPeer(const Strings& peers, const std::string& peer) {
    return std::ranges::find(peers, peer) != peers.end();
}

bool namesResemble(const std::string& left, const std::string& right) {
    const std::string a = lowered(fingerprintSpelling(left));
    const std::string b = lowered(fingerprintSpelling(right));
    if (a.size() < 3 || b.size() < 3)
        return false;
    return a.find(b) != std::string::npos || b.find(a) != std::string::npos ||
           editDistance(a, b) <= a.size() / 4;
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
    const auto hasAll = [](const Strings& list, const Strings& peers) {
        return std::ranges::all_of(peers, [&](const std::string& peer) { return hasPeer(list, peer); });
    };
    return hasAll(before, after) && hasAll(after, before) ? convincingScore : 0;
}

int scoreOf(const Fingerprint& old, const SuccessorCandidate& candidate) {
    const Fingerprint& now = candidate.traits;
    const bool bothNamed = old.name && now.name;
    const bool sameName = bothNamed && fingerprintSpelling(*old.name) == fingerprintSpelling(*now.name);
    const bool sameId = old.id && old.id == now.id;
    const Strings before = peersIn(old);
    const bool stoodBesideIt = !candidate.label.empty() && hasPeer(before, peerHash(candidate.label));
    if (!sameName && !sameId && stoodBesideIt)
        return 0;
    // An error box in place of a question is a change of behaviour, which no repair may hide.
    if (old.in && now.in && old.in != now.in)
        return 0;

    int score = (sameName ? 5 : 0) + (sameId ? 6 : 0);
    if (!sameName && bothNamed && namesResemble(*old.name, *now.name))
        score += before.empty() ? convincingScore : 2;
    score += scoreOfPlace(before, peersIn(now));
    if (old.at && old.at == now.at && score > 0)
        score += 1;
    if (old.className && now.className && old.className != now.className)
        score -= 1;
    if (old.id && now.id && !sameId && !sameName)
        score += namesResemble(*old.id, *now.id) ? 2 : -1;
    return score;
}

} // namespace

std::optional<std::size_t> successorAmong(const Target& target, const std::vector<Fingerprint>& fingerprints,
                                          const std::vector<SuccessorCandidate>& candidates) {
    std::vector<int> scores(candidates.size());
    for (Fingerprint old : fingerprints.empty() ? std::vector<Fingerprint>(1) : fingerprints) {
        if (target.name)
            old.name = target.name;
        if (target.id)
            old.id = target.id;
        for (std::size_t at = 0; at < candidates.size(); ++at)
            scores[at] = std::max(scores[at], scoreOf(old, candidates[at]));
    }
    const auto best = std::ranges::max_element(scores);
    if (best == scores.end() || *best < convincingScore || std::ranges::count(scores, *best) > 1)
        return std::nullopt;
    return best - scores.begin();
}

std::optional<std::string> successorName(const std::string& name,
                                         const std::vector<Fingerprint>& fingerprints, const Strings& names) {
    std::vector<SuccessorCandidate> candidates;
    for (std::size_t at = 0; at < names.size(); ++at)
        candidates.push_back({{.name = names[at], .among = amongPeers(names, at)}, names[at]});
    const auto found = successorAmong({.name = name}, fingerprints, candidates);
    return found ? std::optional(names[*found]) : std::nullopt;
}

} // namespace reprise
