#include "engine/run/vocabulary.h"

#include "engine/run/test_store.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <algorithm>

namespace reprise {

DomainStepInfo describeDomainStep(const DomainStep& definition) {
    return {{definition.name, definition.sentence, definition.params}, definition.plugin, definition.file};
}

std::vector<DomainStep> Vocabulary::ofPlugins() const {
    std::vector<DomainStep> all;
    for (const auto& plugin : driver_.loadedPlugins())
        for (const auto& step : plugin.steps)
            all.push_back({step.name, step.sentence, step.params, plugin.name});
    return all;
}

std::vector<std::string> Vocabulary::fileNames() const {
    std::vector<std::string> names;
    for (const auto& file : jsonFilesIn(folder_))
        if (isDomainStepFile(file))
            names.push_back(nameInFolder(file, folder_));
    return names;
}

fs::path Vocabulary::fileOf(const std::string& name) const {
    const fs::path usual = folder_ / withExtension(name, jsonExtension);
    std::error_code error;
    return fs::exists(usual, error) ? usual : jsonFileNamed(folder_, name).value_or(usual);
}

DomainStep Vocabulary::read(const std::string& name) const {
    const fs::path file = fileOf(name);
    return readDomainStep(readFile(file), file.string(), name);
}

std::string Vocabulary::failedPlugins() const {
    return describeFailedPlugins(driver_.loadedPlugins());
}

VocabularyList Vocabulary::list() const {
    VocabularyList list;
    for (const auto& step : ofPlugins())
        list.steps.push_back(describeDomainStep(step));
    for (const auto& name : fileNames()) {
        try {
            list.steps.push_back(describeDomainStep(read(name)));
        } catch (const Refusal& refusal) {
            list.problems.emplace_back(refusal.what());
        }
    }
    for (const auto& plugin : driver_.loadedPlugins())
        for (const auto& hook : plugin.hooks)
            list.hooks.push_back({hook, plugin.name});
    if (const std::string failed = failedPlugins(); !failed.empty())
        list.problems.push_back(failed.substr(1));
    return list;
}

std::optional<DomainStep> Vocabulary::find(const std::string& name) const {
    std::vector<DomainStep> found = ofPlugins();
    std::erase_if(found, [&](const DomainStep& step) { return step.name != name; });
    if (const fs::path file = fileOf(name);
        (isInside(file, folder_) || jsonFileNamed(folder_, name)) && isDomainStepFile(file))
        found.push_back(read(name));
    if (found.size() > 1)
        throw badInput("the domain step " + inQuotes(name) + " is defined by both " + found[0].plugin +
                       " and " + found[1].plugin + found[1].file + ". Rename one.");
    return found.empty() ? std::nullopt : std::optional(found.front());
}

DomainStep Vocabulary::named(const std::string& name) const {
    if (auto found = find(name))
        return std::move(*found);
    std::vector<std::string> known = fileNames();
    for (const auto& step : ofPlugins())
        known.push_back(step.name);
    throw badInput("there is no domain step " + inQuotes(clipped(name, 80)) + " in a plugin or in " +
                   folder_.string() + ". " + suggestion(name, known) + failedPlugins());
}

fs::path Vocabulary::add(const DomainStep& definition) const {
    fs::path file = testFileFor(folder_, definition.name);
    if (find(definition.name) || !writeAtomically(file, writeDomainStep(definition), Existing::Keep))
        throw badInput("there is a domain step or file " + inQuotes(definition.name) +
                       " already. Choose another name.");
    return file;
}

PluginInfo Vocabulary::readyPlugin(const std::string& name) const {
    std::vector<std::string> ready;
    for (const auto& plugin : driver_.loadedPlugins()) {
        if (!plugin.ready)
            continue;
        if (plugin.name == name)
            return plugin;
        ready.push_back(plugin.name);
    }
    throw unsupported("the plugin " + inQuotes(clipped(name, 80)) +
                      " is not loaded. Start the app with --plugin FILE." +
                      (ready.empty() ? "" : " Loaded: " + joined(ready, ", ") + ".") + failedPlugins());
}

std::optional<std::string> Vocabulary::pluginThatOffers(PluginFeature feature) const {
    for (const auto& plugin : driver_.loadedPlugins())
        if (std::ranges::find(plugin.offers, feature) != plugin.offers.end())
            return plugin.name;
    return std::nullopt;
}

} // namespace reprise
