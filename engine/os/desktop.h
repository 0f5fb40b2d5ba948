#pragma once

#include "engine/os/environment.h"
#include "formats/model/world.h"

#include <memory>

/// What an app takes from the desktop that it is started on.
namespace reprise {

class ServerProcess;

/// The `locale`, `language` and `timezone` of a program with this environment.
World regionOf(const Environment& environment);
/// Sets those of them that the world names, and its `scale`. Throws Unreachable for an unknown time zone.
void applyWorld(Environment& environment, const World& world);

/// Removes what chooses the desktop's theme, style or input method.
void dropDesktopLook(Environment& environment);

/// The runtime folder and the D-Bus session of one run of an app. They end with this object.
class PrivateSession {
public:
    /// With `Shared` the app still reaches the desktop's bus, if it has one, and what is in its runtime
    /// folder.
    enum class Desktop { Shared, Hidden };

    /// It lives in `root`, and points the environment at itself.
    PrivateSession(Environment& environment, const fs::path& root, Desktop desktop);
    ~PrivateSession();
    PrivateSession(const PrivateSession&) = delete;
    PrivateSession& operator=(const PrivateSession&) = delete;

private:
    std::string startBus(const fs::path& root);

    /// The app's own folder for temporary files.
    fs::path temporary_;
    std::unique_ptr<ServerProcess> bus_;
};

} // namespace reprise
