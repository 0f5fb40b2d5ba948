#pragma once

#include "engine/app/app_spec.h"
#include "engine/os/desktop.h"
#include "engine/os/fake_clock.h"
#include "engine/os/preloading.h"

#include <optional>

namespace reprise {

/// Everything that starting the app in one home needs, with a private folder that is removed when this goes.
class LaunchConfig {
public:
    /// `ports` are those of the services. Throws Unreachable if there is no such program.
    LaunchConfig(const AppSpec& spec, Variables ports);

    /// Sets the app's wall clock to this moment, from which it runs on. Throws Unreachable.
    void startClock(const std::string& moment);

    /// What an isolated app has asked to open so far.
    Strings openedUrls() const;

    Words command;
    fs::path program;
    Environment environment;
    fs::path runDir;
    /// `run.dir`, `run.id` and the ports.
    Variables variables;
    fs::path socket;

private:
    void makeHome(const AppSpec& spec);
    void isolate();
    void goOffscreen(const World& world);
    void addProbe();

    TemporaryFolder folder_;
    /// Holds the offscreen settings where the installed ones will not do.
    std::optional<TemporaryFolder> plainFolder_;
    std::optional<PrivateSession> session_;
    std::optional<ProbeLoader> loader_;
    std::optional<FakeClock> clock_;
};

} // namespace reprise
