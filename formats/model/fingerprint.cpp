#include "formats/model/fingerprint.h"

#include "formats/base/text.h"

#include <boost/crc.hpp>

namespace reprise {

std::string fingerprintKey(const Target& target) {
    Strings words;
    if (target.role)
        words.push_back(nameOf(*target.role));
    if (target.name)
        words.push_back(fingerprintSpelling(*target.name));
    if (target.id)
        words.push_back("#" + fingerprintSpelling(*target.id));
    if (target.className)
        words.push_back("class " + fingerprintSpelling(*target.className));
    if (target.has)
        words.push_back("with " + fingerprintSpelling(*target.has));
    if (!target.window.empty())
        words.push_back("in " + fingerprintSpelling(target.window));
    for (const auto& scope : target.scope)
        words.push_back("in " + fingerprintSpelling(scope));
    if (target.nth)
        words.push_back(std::to_string(*target.nth));
    return joined(words, " ");
}

std::string columnKey(const Target& target, const std::string& column) {
    return fingerprintKey(target) + " column " + column;
}

Strings fingerprintKeys(const Target& target) {
    Strings keys{fingerprintKey(target), columnKey(target, target.columnName().value_or(""))};
    for (const auto& cell : target.rowCells())
        keys.push_back(columnKey(target, cell.first));
    return keys;
}

Target namedTarget(Role role, const std::string& name) {
    return {.role = role, .name = name, .window = role == Role::Button ? "dialog" : ""};
}

std::vector<Fingerprint> fingerprintsAt(const Fingerprints& all, const std::string& key) {
    const auto* found = all.find(key);
    return found ? *found : std::vector<Fingerprint>();
}

void addFingerprints(std::vector<Fingerprint>& known, const std::vector<Fingerprint>& more) {
    for (const auto& fingerprint : more)
        if (known.size() < mostFingerprintsPerKey && std::ranges::find(known, fingerprint) == known.end())
            known.push_back(fingerprint);
}

void addFingerprints(Fingerprints& all, const Fingerprints& more) {
    for (const auto& [key, fingerprints] : more)
        addFingerprints(all[key], fingerprints);
}

std::string fingerprintSpelling(const std::string& name) {
    std::string text = replaced(name, "…", "");
    text.erase(text.find_last_not_of(" :.*<>") + 1);
    text.erase(0, text.find_first_not_of(" <*"));
    return text.empty() ? name : text;
}

std::string peerHash(const std::string& name) {
    const std::string text = fingerprintSpelling(name);
    boost::crc_32_type crc;
    crc.process_bytes(text.data(), text.size());
    std::string digits;
    for (auto rest = crc.checksum(); digits.size() < 3; rest /= 36)
        digits += "0123456789abcdefghijklmnopqrstuvwxyz"[rest % 36];
    return digits;
}

std::string amongPeers(const Strings& names, std::size_t own) {
    const std::size_t first = own - std::min(own, peersEachSide);
    const std::size_t end = std::min(names.size(), own + peersEachSide + 1);
    Strings hashes;
    for (std::size_t at = first; at < end; ++at)
        hashes.push_back(at == own ? "*" : peerHash(names[at]));
    return joined(hashes, " ");
}

} // namespace reprise
