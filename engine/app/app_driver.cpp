#include "engine/app/app_driver.h"

#include "engine/base/errors.h"
#include "engine/base/scope_guard.h"
#include "formats/base/refusal.h"
#include "formats/model/placeholders.h"

namespace reprise {

void AppDriver::start(AppListener listener, const Cancelled& cancelled) {
    relay_ = {[this] {
                  const std::lock_guard lock(listening_);
                  if (listener_.onChanged)
                      listener_.onChanged();
              },
              [this](const wire::Notification& notification) {
                  const std::lock_guard lock(listening_);
                  if (listener_.onNotification)
                      listener_.onNotification(notification);
              }};
    if (spec_.ownScreen)
        for (const auto& [name, value] : screen_.emplace(spec_.world).variables())
            spec_.environment[name] = value;
    run_ = std::make_shared<AppRun>(spec_, "e", relay_);
    run_->awaitReady(cancelled);
    const std::lock_guard lock(listening_);
    listener_ = std::move(listener);
}

void AppDriver::silence() {
    const std::lock_guard lock(listening_);
    listener_ = {};
}

std::shared_ptr<AppRun> AppDriver::current() const {
    const std::lock_guard lock(mutex_);
    return run_;
}

World AppDriver::world() const {
    const auto run = current();
    const wire::Hello hello = run->hello();
    World world = regionOf(run->launchConfig().environment);
    world.screen = isDisplayPlatform(hello.platform) ? WorldScreen::X11 : WorldScreen::Offscreen;
    world.size = hello.screenSize;
    world.scale = hello.scale;
    return world;
}

std::optional<Exit> AppDriver::ending() const {
    const auto ending = current()->ending();
    return restarting_ ? std::nullopt : ending;
}

void AppDriver::restart(const fs::path& files) {
    AppSpec spec = spec_;
    if (!files.empty())
        spec.files = files;
    try {
        restarting_ = true;
        const ScopeGuard restarted([this] { restarting_ = false; });
        // The old one goes first, because an app may allow only one instance.
        current()->kill();
        auto next = std::make_shared<AppRun>(spec, "r" + std::to_string(++runs_) + "e", relay_);
        next->awaitReady({});
        const std::lock_guard lock(mutex_);
        run_.swap(next);
    } catch (const Unreachable& error) {
        throw Refusal(Reason::AppCrashed, std::string("the app did not start again. ") + error.what());
    }
    relay_.onChanged();
}

Variables AppDriver::variables() const {
    const auto run = current();
    return runVariables(run->launchConfig().runDir.string(), run->launchConfig().runId);
}

AppInfo AppDriver::appInfo() const {
    const auto run = current();
    const auto ending = run->ending();
    const wire::Hello hello = run->hello();
    return {.command = spec_.command,
            .pid = run->process().pid(),
            .running = !ending,
            .name = hello.name,
            .qt = hello.qt,
            .platform = hello.platform,
            .ended = ending ? ending->describe() : "",
            .crashed = ending && ending->signal != 0};
}

} // namespace reprise
