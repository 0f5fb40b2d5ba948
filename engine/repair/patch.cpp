#include "engine/repair/patch.h"

#include "engine/repair/step_text.h"
#include "formats/base/text.h"
#include "formats/codec/json_edit.h"
#include "formats/codec/json_source.h"
#include "formats/files/domain_step.h"
#include "formats/files/test_file.h"

#include <set>

namespace reprise {
namespace {

std::vector<Entry> entriesIn(const std::string& bytes, const fs::path& file, bool isDomainStep) {
    if (!isDomainStep)
        return readTestFile(bytes, file.string()).entries;
    const DomainStep definition = readDomainStep(bytes, file.string(), {});
    return stepsOf(definition, sampleValues(definition.params));
}

/// `key` is the file as a Repair names it.
Patch patchOf(const Proposal& proposal, const std::string& key, const fs::path& file) {
    Patch patch{file, readFile(file)};
    const JsonSource source(patch.before, file.string());
    const Strings stepPointers = stepPointersIn(source.value());
    const std::string text = decodeFile(patch.before);
    std::set<std::size_t> positions;
    for (const auto& repair : proposal.repairs)
        if (repair.address.file == key)
            positions.insert(repair.address.at);
    std::vector<JsonEdit> edits;
    edits.reserve(positions.size());
    for (const std::size_t at : positions)
        edits.push_back({stepPointers.at(at),
                         repairedStepText(text, stepPointers.at(at), proposal.repairs, {key, at}),
                         "step " + std::to_string(at + 1)});
    patch.diff = diffOf(patch.before, edits, fs::proximate(file).string());

    if (source.value().as_object().contains("fingerprints")) {
        const auto entries = repaired(entriesIn(patch.before, file, !key.empty()), proposal, key);
        edits.push_back(
            {"/fingerprints", prettyMember("fingerprints", toJsonValue(fingerprintsOf(entries))), {}});
    }
    patch.after = edited(patch.before, edits);
    return patch;
}

} // namespace

std::vector<Patch> patchesFor(const Proposal& proposal, const fs::path& test) {
    std::set<std::string> keys;
    for (const auto& repair : proposal.repairs)
        keys.insert(repair.address.file);
    std::vector<Patch> patches;
    for (const auto& key : keys)
        if (!key.empty() || !test.empty())
            patches.push_back(patchOf(proposal, key, key.empty() ? test : fs::path(key)));
    return patches;
}

void applyPatch(const Patch& patch) {
    const std::string now = readFile(patch.file);
    if (now != patch.before && now != patch.after)
        throw conflict(patch.file.string() +
                       " was changed while it was being repaired, so it is left alone. Repair it again.");
    writeAtomically(fs::canonical(patch.file), patch.after, Existing::Replace);
}

} // namespace reprise
