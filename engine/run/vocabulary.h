#pragma once

#include "engine/run/driver.h"
#include "formats/domain_step.h"

#include <optional>

namespace reprise {

/// The domain steps of an app's plugins and of the files in `steps/` of the tests folder. Files are read when
/// they are asked for, so an edit counts at once.
class Vocabulary {
public:
    Vocabulary(const Driver& driver, const fs::path& testsFolder)
        : driver_(driver), folder_(testsFolder / "steps") {}

    /// As the `vocabulary` tool gives it. A faulty file is listed under `problems`.
    json::object list() const;
    std::optional<DomainStep> find(const std::string& name) const;
    /// Throws Refusal with the nearest name.
    DomainStep named(const std::string& name) const;
    /// Writes a new file. Throws Refusal if the name is taken.
    fs::path add(const DomainStep& definition) const;

    /// The plugin of this name, as the probe tells of it. Throws Refusal unless it is ready.
    json::object readyPlugin(const std::string& name) const;
    /// The name of the ready plugin that offers "login" or "reset", if one does.
    std::optional<std::string> pluginThatOffers(const std::string& feature) const;

    /// A sentence for each plugin that did not load, each after a space.
    std::string failedPlugins() const;

private:
    std::vector<DomainStep> ofPlugins() const;
    std::vector<std::string> fileNames() const;
    DomainStep read(const std::string& name) const;

    const Driver& driver_;
    fs::path folder_;
};

json::object describeDomainStep(const DomainStep& definition);

} // namespace reprise
