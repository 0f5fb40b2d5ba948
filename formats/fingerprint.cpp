#include "formats/fingerprint.h"

#include "formats/text.h"

#include <boost/crc.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace reprise {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t peersEachSide = 12;
constexpr std::size_t mostPerTarget = 3;
constexpr int convincing = 3;

/// Without what people leave out when they name a thing, as in "Save…" and "Next >".
std::string bare(const std::string& name) {
    std::string text = replaced(name, "…", "");
    text.erase(text.find_last_not_of(" :.*<>") + 1);
    text.erase(0, text.find_first_not_of(" <*"));
    return text.empty() ? name : text;
}

std::string hashOf(const std::string& name) {
    const std::string text = bare(name);
    boost::crc_32_type crc;
    crc.process_bytes(text.data(), text.size());
    std::string digits;
    for (auto rest = crc.checksum(); digits.size() < 3; rest /= 36)
        digits += "0123456789abcdefghijklmnopqrstuvwxyz"[rest % 36];
    return digits;
}

Words wordsOf(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

bool holds(const Words& words, const std::string& word) {
    return std::ranges::find(words, word) != words.end();
}

bool resembles(const std::string& left, const std::string& right) {
    const std::string a = lowered(bare(left));
    const std::string b = lowered(bare(right));
    if (a.size() < 3 || b.size() < 3)
        return false;
    return a.find(b) != std::string::npos || b.find(a) != std::string::npos ||
           editDistance(a, b) <= a.size() / 4;
}

/// Where `*` stands among the peers that the other list lacks, and which shared peers enclose that run.
auto slotOf(const Words& peers, const Words& others) {
    const auto own = std::ranges::find(peers, "*");
    const auto isShared = [&](const std::string& peer) { return peer != "*" && holds(others, peer); };
    const auto after = std::find_if(own, peers.end(), isShared);
    const auto before = std::find_if(std::make_reverse_iterator(own), peers.rend(), isShared);
    return std::tuple(before == peers.rend() ? "" : *before, own - before.base(), after - own,
                      after == peers.end() ? "" : *after);
}

int likeness(const json::object& old, const Candidate& candidate) {
    const json::object& now = candidate.traits;
    const auto both = [&](const char* key) { return old.contains(key) && now.contains(key); };
    const bool sameName = both("name") && bare(textAt(old, "name")) == bare(textAt(now, "name"));
    const bool sameId = both("id") && old.at("id") == now.at("id");
    const Words before = wordsOf(textAt(old, "among"));
    const Words after = wordsOf(textAt(now, "among"));
    if (!sameName && !sameId && !candidate.label.empty() && holds(before, hashOf(candidate.label)))
        return 0;

    // An error in place of a question is no redesign.
    if (both("in") && old.at("in") != now.at("in"))
        return 0;
    int score = (sameName ? 5 : 0) + (sameId ? 6 : 0);
    if (!sameName && both("name") && resembles(textAt(old, "name"), textAt(now, "name")))
        score += before.empty() ? convincing : 2;
    if (!before.empty() && !after.empty()) {
        const auto missing = [](const Words& from, const Words& in) {
            return std::ranges::count_if(from, [&](const std::string& peer) { return !holds(in, peer); });
        };
        const bool onlyChange = missing(before, after) == 0 && missing(after, before) == 0;
        score += slotOf(before, after) == slotOf(after, before) ? convincing + 1
                 : onlyChange                                   ? convincing
                                                                : 0;
    }
    // Only a long list of peers has it, where `among` cannot reach the ends.
    if (both("at") && old.at("at") == now.at("at") && score > 0)
        score += 1;
    if (both("class") && old.at("class") != now.at("class"))
        score -= 1;
    if (both("id") && !sameId && !sameName)
        score -= resembles(textAt(old, "id"), textAt(now, "id")) ? -2 : 1;
    return score;
}

void addKeys(std::set<std::string>& keys, const json::object& step) {
    const std::string action = textAt(step, "action");
    for (const char* field : {"target", "to"}) {
        const json::object& target = objectAt(step, field);
        if (target.empty())
            continue;
        keys.insert(fingerprintKey(target));
        keys.insert(columnKey(target, textAt(target, "column")));
        for (const auto& cell : objectAt(target, "row"))
            keys.insert(columnKey(target, cell.key()));
    }
    if (action == "answer")
        keys.insert(fingerprintKey(namedTarget("button", textAt(step, "button"))));
    for (const auto& entry : action.ends_with("menu") ? textsAt(step, "path") : Words())
        keys.insert(fingerprintKey(namedTarget("menuitem", entry)));
    for (const auto& item : action == "select" ? textsAt(step, "item") : Words())
        keys.insert(fingerprintKey(namedTarget("tab", item)));
    for (const auto& check : arrayAt(step, "checks"))
        addKeys(keys, check.as_object());
}

} // namespace

std::string fingerprintKey(const json::object& target) {
    Words words;
    for (const auto& [key, mark] :
         {std::pair("role", ""), {"name", ""}, {"id", "#"}, {"window", "in "}, {"scope", "in "}})
        for (const auto& text : textsAt(target, key))
            words.push_back(mark + bare(text));
    if (target.contains("nth"))
        words.push_back(std::to_string(numberAt(target, "nth")));
    return joined(words, " ");
}

std::string columnKey(const json::object& target, const std::string& column) {
    return fingerprintKey(target) + " column " + column;
}

json::object namedTarget(const std::string& role, const std::string& name) {
    json::object target{{"role", role}, {"name", name}};
    if (role == "button")
        target["window"] = "dialog";
    return target;
}

std::string amongPeers(const Words& names, std::size_t own) {
    Words hashes;
    for (std::size_t at = own - std::min(own, peersEachSide);
         at < std::min(names.size(), own + peersEachSide + 1); ++at)
        hashes.push_back(at == own ? "*" : hashOf(names[at]));
    return joined(hashes, " ");
}

void addFingerprints(json::object& fingerprints, const json::object& more) {
    for (const auto& member : more) {
        json::array known = arrayAt(fingerprints, member.key());
        for (const auto& traits : arrayAt(more, member.key()))
            if (known.size() < mostPerTarget && std::ranges::find(known, traits) == known.end())
                known.push_back(traits);
        fingerprints[member.key()] = std::move(known);
    }
}

json::object fingerprintsFor(const json::object& step, const json::object& all) {
    std::set<std::string> keys;
    if (!all.empty())
        addKeys(keys, step);
    json::object used;
    for (const auto& key : keys)
        if (all.contains(key))
            used[key] = all.at(key);
    return used;
}

json::object fingerprintsOf(std::span<const Entry> entries) {
    json::object all;
    for (const auto& entry : entries)
        addFingerprints(all, fingerprintsFor(entry.step, entry.fingerprints));
    return all;
}

std::optional<std::size_t> successorAmong(const json::object& target, const json::array& fingerprints,
                                          const std::vector<Candidate>& candidates) {
    std::vector<int> scores(candidates.size());
    for (const auto& fingerprint : fingerprints.empty() ? json::array(1, json::object()) : fingerprints) {
        json::object old = fingerprint.as_object();
        for (const char* key : {"name", "id"})
            if (target.contains(key))
                old[key] = target.at(key);
        for (std::size_t at = 0; at < candidates.size(); ++at)
            scores[at] = std::max(scores[at], likeness(old, candidates[at]));
    }
    const auto best = std::ranges::max_element(scores);
    if (best == scores.end() || *best < convincing || std::ranges::count(scores, *best) > 1)
        return std::nullopt;
    return best - scores.begin();
}

std::optional<std::string> successorName(const std::string& name, const json::array& fingerprints,
                                         const Words& names) {
    std::vector<Candidate> candidates;
    for (std::size_t at = 0; at < names.size(); ++at)
        candidates.push_back({{{"name", names[at]}, {"among", amongPeers(names, at)}}, names[at]});
    const auto found = successorAmong({{"name", name}}, fingerprints, candidates);
    return found ? std::optional(names[*found]) : std::nullopt;
}

} // namespace reprise
