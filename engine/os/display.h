#pragma once

#include "engine/os/environment.h"
#include "formats/model/world.h"

#include <cstdlib>
#include <memory>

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

    /// It has the world's size, and for `x11` OpenGL in Qt Quick too. Throws Unreachable.
    explicit PrivateScreen(const World& world = {});
    ~PrivateScreen();
    PrivateScreen(const PrivateScreen&) = delete;
    PrivateScreen& operator=(const PrivateScreen&) = delete;

    /// The variables that put an app on it.
    const Environment& variables() const { return variables_; }

private:
    TemporaryFolder folder_;
    std::unique_ptr<ServerProcess> server_;
    Environment variables_;
};

} // namespace reprise
