#pragma once

#include "engine/app/app_spec.h"
#include "engine/os/desktop.h"

#include <optional>

namespace reprise {

/// Everything that starting the app once needs, with a private folder that is removed when this goes.
class LaunchConfig {
public:
    /// Throws Unreachable if there is no such program.
    LaunchConfig(const AppSpec& spec, const std::string& refPrefix);

    /// What an isolated app has asked to open so far.
    Strings openedUrls() const;

    Words command;
    fs::path program;
    Environment environment;
    fs::path runDir;
    std::string runId;
    fs::path socket;

private:
    void makeHome(const fs::path& files);
    void isolate();
    void goOffscreen(const World& world);
    void addProbe(const std::string& refPrefix);

    TemporaryFolder folder_;
    /// Holds the offscreen settings where the installed ones will not do.
    std::optional<TemporaryFolder> plainFolder_;
    std::optional<PrivateSession> session_;
};

} // namespace reprise
