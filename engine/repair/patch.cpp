#include "engine/repair/patch.h"

#include "formats/fingerprint.h"
#include "formats/json_edit.h"
#include "formats/json_source.h"
#include "formats/test_file.h"
#include "formats/text.h"

namespace reprise {
namespace {

void listSteps(const json::array& steps, const std::string& pointer, std::vector<std::string>& pointers) {
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const std::string own = pointer + "/steps/" + std::to_string(index);
        if (steps[index].as_object().contains("steps"))
            listSteps(arrayAt(steps[index].as_object(), "steps"), own, pointers);
        else
            pointers.push_back(own);
    }
}

/// An `expect` step is its own first check.
std::string asWritten(const std::string& pointer, const json::object& step) {
    constexpr std::string_view checks = "/checks/";
    if (textAt(step, "action") != "expect" || !pointer.starts_with(checks))
        return pointer;
    const std::size_t index = std::stoul(pointer.substr(checks.size()));
    return (index == 0 ? "" : std::string(checks) + std::to_string(index - 1)) +
           pointer.substr(pointer.rfind('/'));
}

Patch patchOf(const Proposal& proposal, const std::string& key, const fs::path& file) {
    Patch patch{file, readFile(file)};
    const JsonSource source(patch.before, file.string());
    std::vector<std::string> pointers;
    listSteps(arrayAt(source.value().as_object(), "steps"), {}, pointers);
    std::vector<JsonEdit> edits;
    for (const auto& repair : proposal.repairs) {
        if (repair.file != key)
            continue;
        const std::string& step = pointers.at(repair.at);
        edits.push_back({step + asWritten(repair.pointer, source.value().at_pointer(step).as_object()),
                         flatJson(repair.after), "step " + std::to_string(repair.at + 1)});
    }
    patch.diff = diffOf(patch.before, edits, fs::proximate(file).string());
    if (source.value().as_object().contains("fingerprints")) {
        const DomainStep definition = key.empty() ? DomainStep() : readDomainStep(patch.before, key, {});
        const auto entries = key.empty() ? readTestFile(patch.before, file.string()).entries
                                         : stepsOf(definition, sampleValues(definition.params));
        std::string text =
            prettyJson(json::object{{"steps", 0}, {"", fingerprintsOf(repaired(entries, proposal, key))}});
        text = text.substr(text.find("\"\": ") + 4);
        edits.push_back({"/fingerprints", text.substr(0, text.size() - 3), {}});
    }
    patch.after = edited(patch.before, edits);
    return patch;
}

} // namespace

std::vector<Patch> patchesFor(const Proposal& proposal, const fs::path& test) {
    std::set<std::string> keys;
    for (const auto& repair : proposal.repairs)
        keys.insert(repair.file);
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
