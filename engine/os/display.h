#pragma once

#include "engine/os/environment.h"
#include "formats/model/world.h"

#include <cstdlib>
#include <memory>
#include <mutex>

namespace reprise {

class ServerProcess;

bool hasDisplay();
/// Whether there is no display, and the user has not chosen a Qt platform either.
inline bool needsOffscreen() {
    return !hasDisplay() && !std::getenv("QT_QPA_PLATFORM");
}
/// Whether an app on this Qt platform plugin, such as "xcb", shows its windows on a display.
bool isDisplayPlatform(const std::string& platform);

/// Sets what Qt needs in order to run on the display that this environment leads to.
void adaptToDisplay(Environment& environment);

/// A display that only one app can connect to. It ends with this object, or with this process.
class PrivateScreen {
public:
    /// The Qt platform plugin of an app on it.
    static const char* const qtPlatform;

    /// It has the world's size, and for `x11` OpenGL in Qt Quick too. It starts in the background. Throws
    /// Unreachable.
    explicit PrivateScreen(const World& world = {});
    ~PrivateScreen();
    PrivateScreen(const PrivateScreen&) = delete;
    PrivateScreen& operator=(const PrivateScreen&) = delete;

    /// Waits until it has started, and gives the variables that put an app on it. Throws Unreachable.
    Environment variables() const;
    /// Whether it is what this world would get.
    bool suits(const World& world) const;

private:
    TemporaryFolder folder_;
    std::unique_ptr<ServerProcess> server_;
    World world_;
};

/// An X server takes about as long to start as a short test takes to run. So this starts the screen of the
/// next test while the one before runs. No screen is used twice. Thread-safe.
class SpareScreens {
public:
    /// For this many apps.
    explicit SpareScreens(std::size_t apps) : appsLeft_(apps) {}

    /// Throws Unreachable.
    std::unique_ptr<PrivateScreen> take(const World& world);

private:
    std::mutex mutex_;
    std::size_t appsLeft_;
    std::unique_ptr<PrivateScreen> spare_;
};

} // namespace reprise
