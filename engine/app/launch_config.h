#pragma once

#include "engine/app/app_spec.h"

#include <optional>

namespace reprise {

/// Everything that starting the app once needs, with a private folder that is removed when this goes.
class LaunchConfig {
public:
    /// Throws Unreachable if there is no such program.
    LaunchConfig(const AppSpec& spec, const std::string& refPrefix);

    Words command;
    fs::path program;
    Environment environment;
    fs::path runDir;
    std::string runId;
    fs::path socket;

private:
    void makeHome(const fs::path& files);
    void goOffscreen();
    void addProbe(const std::string& refPrefix);

    TemporaryFolder folder_;
    /// Holds the offscreen settings where Qt could not read their installed path.
    std::optional<TemporaryFolder> plainFolder_;
};

} // namespace reprise
