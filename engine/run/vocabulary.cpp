#include "engine/run/vocabulary.h"

#include "engine/run/test_store.h"
#include "formats/refusal.h"
#include "formats/text.h"

#include <algorithm>

namespace reprise {

json::object describeDomainStep(const DomainStep& definition) {
    json::object description{
        {"step", definition.name}, {"sentence", definition.sentence}, {"params", definition.params}};
    description[definition.plugin.empty() ? "file" : "plugin"] =
        definition.plugin.empty() ? definition.file : definition.plugin;
    return description;
}

std::vector<DomainStep> Vocabulary::ofPlugins() const {
    std::vector<DomainStep> all;
    for (const auto& plugin : driver_.plugins())
        for (const auto& item : arrayAt(plugin.as_object(), "steps")) {
            const json::object& step = item.as_object();
            all.push_back({textAt(step, "step"), textAt(step, "sentence"), objectAt(step, "params"),
                           textAt(plugin.as_object(), "name")});
        }
    return all;
}

std::vector<std::string> Vocabulary::fileNames() const {
    std::vector<std::string> names;
    for (const auto& file : jsonFilesIn(folder_))
        if (isDomainStepFile(file))
            names.push_back(validUtf8(file.lexically_relative(folder_).replace_extension().string()));
    return names;
}

DomainStep Vocabulary::read(const std::string& name) const {
    const fs::path file = folder_ / (name + ".json");
    return readDomainStep(readFile(file), file.string(), name);
}

std::string Vocabulary::failedPlugins() const {
    std::string text;
    for (const auto& plugin : driver_.plugins())
        if (!flagAt(plugin.as_object(), "ready"))
            text += " " + textAt(plugin.as_object(), "file") +
                    " did not load: " + textAt(plugin.as_object(), "error") + ".";
    return text;
}

json::object Vocabulary::list() const {
    json::array steps;
    json::array hooks;
    std::vector<std::string> problems;
    for (const auto& step : ofPlugins())
        steps.push_back(describeDomainStep(step));
    for (const auto& name : fileNames()) {
        try {
            steps.push_back(describeDomainStep(read(name)));
        } catch (const Refusal& refusal) {
            problems.emplace_back(refusal.what());
        }
    }
    for (const auto& plugin : driver_.plugins())
        for (json::value hook : arrayAt(plugin.as_object(), "hooks")) {
            hook.as_object()["plugin"] = textAt(plugin.as_object(), "name");
            hooks.push_back(std::move(hook));
        }
    if (const std::string failed = failedPlugins(); !failed.empty())
        problems.push_back(failed.substr(1));
    json::object result{{"steps", std::move(steps)}, {"hooks", std::move(hooks)}};
    if (!problems.empty())
        result["problems"] = toArray(problems);
    return result;
}

std::optional<DomainStep> Vocabulary::find(const std::string& name) const {
    std::vector<DomainStep> found = ofPlugins();
    std::erase_if(found, [&](const DomainStep& step) { return step.name != name; });
    if (const fs::path file = folder_ / (name + ".json"); isInside(file, folder_) && isDomainStepFile(file))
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

json::object Vocabulary::readyPlugin(const std::string& name) const {
    std::vector<std::string> ready;
    for (const auto& item : driver_.plugins()) {
        const json::object& plugin = item.as_object();
        if (!flagAt(plugin, "ready"))
            continue;
        if (textAt(plugin, "name") == name)
            return plugin;
        ready.push_back(textAt(plugin, "name"));
    }
    throw unsupported("the plugin " + inQuotes(clipped(name, 80)) +
                      " is not loaded. Start the app with --plugin FILE." +
                      (ready.empty() ? "" : " Loaded: " + joined(ready, ", ") + ".") + failedPlugins());
}

std::optional<std::string> Vocabulary::pluginThatOffers(const std::string& feature) const {
    for (const auto& plugin : driver_.plugins())
        if (const auto offers = textsAt(plugin.as_object(), "offers");
            std::ranges::find(offers, feature) != offers.end())
            return textAt(plugin.as_object(), "name");
    return std::nullopt;
}

} // namespace reprise
