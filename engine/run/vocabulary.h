#pragma once

#include "engine/app/driver.h"
#include "engine/run/test_store.h"
#include "formats/files/domain_step.h"

#include <optional>

namespace reprise {

/// A domain step as the `vocabulary` tool describes it.
struct DomainStepInfo {
    PluginStepInfo signature;
    std::string plugin;
    std::string file;
    std::optional<WrittenSteps> steps;

    static void fields(auto& self, auto& field) {
        field(flattened, self.signature);
        field("plugin", self.plugin, unlessEmpty);
        field("file", self.file, unlessEmpty);
        field("steps", self.steps);
    }
};

/// Without its steps.
DomainStepInfo describeDomainStep(const DomainStep& definition);

struct ListedHook {
    PluginHookInfo hook;
    std::string plugin;

    static void fields(auto& self, auto& field) {
        field(flattened, self.hook);
        field("plugin", self.plugin);
    }
};

struct VocabularyList {
    std::vector<DomainStepInfo> steps;
    std::vector<ListedHook> hooks;
    /// Faulty files, and plugins that did not load.
    Strings problems;

    static void fields(auto& self, auto& field) {
        field("steps", self.steps);
        field("hooks", self.hooks);
        field("problems", self.problems, unlessEmpty);
    }
};

/// The domain steps of an app's plugins and of the files in `steps/` of the tests folder. Files are read when
/// they are asked for, so an edit counts at once.
class Vocabulary {
public:
    Vocabulary(const Driver& driver, const fs::path& testsFolder)
        : driver_(driver), folder_(testsFolder / domainStepsFolderName) {}

    VocabularyList list() const;
    std::optional<DomainStep> find(const std::string& name) const;
    /// Throws Refusal with the nearest name.
    DomainStep named(const std::string& name) const;
    /// Writes a new file. Throws Refusal if the name is taken.
    fs::path add(const DomainStep& definition) const;

    /// The plugin of this name, as the probe tells of it. Throws Refusal unless it is ready.
    PluginInfo readyPlugin(const std::string& name) const;
    /// The name of the ready plugin that offers this, if one does.
    std::optional<std::string> pluginThatOffers(PluginFeature feature) const;

    /// A sentence for each plugin that did not load, each after a space.
    std::string failedPlugins() const;

private:
    std::vector<DomainStep> ofPlugins() const;
    std::vector<std::string> fileNames() const;
    fs::path fileOf(const std::string& name) const;
    DomainStep read(const std::string& name) const;

    const Driver& driver_;
    fs::path folder_;
};

} // namespace reprise
