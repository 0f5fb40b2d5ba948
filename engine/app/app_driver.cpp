#include "engine/app/app_driver.h"

#include "engine/app/diagnosis.h"
#include "engine/base/errors.h"
#include "engine/base/scope_guard.h"
#include "formats/base/refusal.h"

#include <iostream>

namespace reprise {

AppDriver::~AppDriver() {
    finishCommandsAloud();
}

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
              },
              [this] {
                  const std::lock_guard lock(listening_);
                  listener_.onDisconnected();
              }};
    interrupted_ = cancelled;
    try {
        launchFirst();
    } catch (const Unreachable& error) {
        // A bundle may have only the xcb plugin. A private screen is as unseen as none.
        if (!spec_.offscreen || spec_.ownScreen || !foundNoPlatform(error.what()))
            throw;
        finishCommandsAloud();
        spec_.offscreen = false;
        spec_.ownScreen = true;
        try {
            launchFirst();
        } catch (const Unreachable& again) {
            throw Unreachable("the app's Qt cannot run offscreen, so it was tried on a private screen. " +
                              std::string(again.what()));
        }
    }
    setListener(std::move(listener));
}

void AppDriver::launchFirst() {
    if (spec_.ownScreen) {
        screen_ = spec_.spareScreens ? spec_.spareScreens->take(spec_.world)
                                     : std::make_unique<PrivateScreen>(spec_.world);
        for (const auto& [name, value] : screen_->variables())
            spec_.environment[name] = value;
    }
    auto first = launch(spec_, "e");
    {
        const std::lock_guard lock(mutex_);
        run_.swap(first);
    }
    run_->awaitReady(interrupted_);
}

void AppDriver::setListener(AppListener listener) {
    const std::lock_guard lock(listening_);
    listener_ = std::move(listener);
}

std::shared_ptr<ProcessGroup> AppDriver::launch(const AppSpec& spec, const std::string& refPrefix) {
    const auto commands = std::make_shared<CommandRunner>(spec, interrupted_);
    config_ = std::make_shared<LaunchConfig>(spec, commands->ports());
    {
        const std::lock_guard lock(mutex_);
        commands_ = commands;
    }
    commands->start(config_->variables, interrupted_);
    if (spec.world.clock)
        config_->startClock(*spec.world.clock);
    return std::make_shared<ProcessGroup>(spec, config_, refPrefix, relay_);
}

StepResult AppDriver::finishCommands() {
    std::unique_lock lock(mutex_);
    const auto commands = commands_;
    const auto run = run_;
    lock.unlock();
    if (!commands || spec_.commands.empty())
        return {};
    if (run)
        run->app().kill();
    return commands->finish();
}

void AppDriver::finishCommandsAloud() {
    const StepResult result = finishCommands();
    if (!result.passed)
        std::cerr << "reprise: " << result.message << "\n";
    for (const std::string& detail : result.details)
        std::cerr << "reprise: " << detail << "\n";
}

std::vector<CommandOutput> AppDriver::commandOutput() const {
    std::unique_lock lock(mutex_);
    const auto commands = commands_;
    lock.unlock();
    return commands ? commands->output() : std::vector<CommandOutput>();
}

void AppDriver::silence() {
    const std::lock_guard lock(listening_);
    listener_ = {};
}

std::shared_ptr<AppRun> AppDriver::current() const {
    const auto run = group();
    return {run, run ? &run->app() : nullptr};
}

std::shared_ptr<ProcessGroup> AppDriver::group() const {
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
    world.tray = hello.tray;
    world.clock = spec_.world.clock;
    return world;
}

std::optional<Exit> AppDriver::ending() const {
    const auto ending = group()->ending();
    return restarting_ ? std::nullopt : ending;
}

void AppDriver::restart(const AppSeed& seed) {
    AppSpec spec = spec_;
    if (!seed.files.empty())
        spec.files = seed.files;
    if (!seed.home.empty())
        spec.home = seed.home;
    if (seed.clock)
        spec.world.clock = seed.clock;
    try {
        restarting_ = true;
        const ScopeGuard restarted([this] { restarting_ = false; });
        // The old one goes first, because an app may allow only one instance.
        current()->kill();
        finishCommandsAloud();
        auto next = launch(spec, nextRefPrefix());
        next->awaitReady(interrupted_);
        const std::lock_guard lock(mutex_);
        run_.swap(next);
    } catch (const Unreachable& error) {
        throw Refusal(Reason::AppCrashed, std::string("the app did not start again. ") + error.what());
    }
    relay_.onChanged();
}

StepResult AppDriver::relaunch(const Cancelled& cancelled) {
    const auto run = current();
    // A reset that has failed leaves the app's old home without its services.
    if (&run->launchConfig() != config_.get())
        return failedResult(Reason::NoApp,
                            "the last reset has failed, so the app has no home. Reset it again");
    StepResult result;
    try {
        restarting_ = true;
        const ScopeGuard restarted([this] { restarting_ = false; });
        group()->relaunch(nextRefPrefix(), cancelled);
    } catch (const Unreachable& error) {
        result.fail(isCancelled(cancelled) ? Reason::Cancelled : Reason::AppCrashed,
                    std::string("the app did not start again. ") + error.what());
        result.stack = run->faults().endingStack();
        run->kill();
    }
    relay_.onChanged();
    return result;
}

AppInfo AppDriver::appInfo() const {
    const auto run = current();
    const auto ending = group()->ending();
    const wire::Hello hello = run->hello();
    return {.command = spec_.command,
            .pid = run->pid(),
            .running = !ending,
            .name = hello.name,
            .qt = hello.qt,
            .platform = hello.platform,
            .ended = ending ? ending->describe() : "",
            .crashed = ending && ending->signal != 0};
}

} // namespace reprise
