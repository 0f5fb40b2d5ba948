#include "formats/files/entry.h"

#include "formats/base/text.h"

#include <unordered_map>

namespace reprise {
namespace {

template <class Find>
Fingerprints usedBy(const Step& step, const Find& find) {
    Fingerprints used;
    Strings keys = fingerprintKeys(step);
    keys.push_back(effectsKey(step));
    for (const auto& key : keys)
        if (const std::vector<Fingerprint>* found = find(key))
            used.append(key) = *found;
    return used;
}

} // namespace

std::string effectsKey(const Step& step) {
    Strings words{"after", step.kind().name};
    if (const Target* target = step.target())
        words.push_back(fingerprintKey(*target));
    std::visit(
        [&](const auto& action) {
            if constexpr (requires { action.targetsByName(); })
                for (const Target& named : action.targetsByName())
                    if (named.role != Role::Tab)
                        words.push_back(fingerprintSpelling(named.name.value_or("")));
        },
        step.action);
    return joined(words, " ");
}

Fingerprints fingerprintsFor(const Step& step, const Fingerprints& all) {
    return all.empty() ? all : usedBy(step, [&](const std::string& key) { return all.find(key); });
}

// A long test has thousands of keys, so the next two functions index them.

Fingerprints fingerprintsOf(std::span<const Entry> entries) {
    Fingerprints all;
    std::unordered_map<std::string, std::ptrdiff_t> positions;
    for (const auto& entry : entries) {
        for (const auto& [key, fingerprints] : fingerprintsFor(entry.step, entry.fingerprints)) {
            const auto [position, isNew] = positions.emplace(key, all.size());
            addFingerprints(isNew ? all.append(key) : all.begin()[position->second].second, fingerprints);
        }
    }
    return all;
}

void shareOutFingerprints(std::span<Entry> entries, const Fingerprints& all) {
    if (all.empty())
        return;
    std::unordered_map<std::string, const std::vector<Fingerprint>*> index;
    for (const auto& [key, fingerprints] : all)
        index[key] = &fingerprints;
    for (auto& entry : entries)
        entry.fingerprints = usedBy(entry.step, [&](const std::string& key) { return index[key]; });
}

} // namespace reprise
