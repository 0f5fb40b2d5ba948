#include "engine/os/display.h"

#include <utility>

namespace reprise {

std::unique_ptr<PrivateScreen> SpareScreens::take(const World& world) {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<PrivateScreen> screen = std::exchange(spare_, nullptr);
    if (!screen || !screen->suits(world))
        screen = std::make_unique<PrivateScreen>(world);
    // The tests of one project mostly have the same world.
    if (appsLeft_ > 0 && --appsLeft_ > 0)
        spare_ = std::make_unique<PrivateScreen>(world);
    return screen;
}

} // namespace reprise
