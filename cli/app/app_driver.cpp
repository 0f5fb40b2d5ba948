#include "cli/app/app_driver.h"

#include "engine/http/client.h"
#include "formats/refusal.h"

namespace reprise {

void AppDriver::start(AppListener listener, const Cancelled& cancelled) {
    relay_ = {[this] {
                  const std::lock_guard lock(listening_);
                  if (listener_.changed)
                      listener_.changed();
              },
              [this](const json::object& news) {
                  const std::lock_guard lock(listening_);
                  if (listener_.news)
                      listener_.news(news);
              }};
    if (spec_.ownScreen)
        for (const auto& [name, value] : screen_.emplace().variables())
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

std::optional<Exit> AppDriver::ending() const {
    const auto ending = current()->ending();
    return restarting_ ? std::nullopt : ending;
}

void AppDriver::restart(const fs::path& files) {
    AppSpec spec = spec_;
    if (!files.empty())
        spec.files = files;
    restarting_ = true;
    try {
        // The old one goes first, because an app may allow only one instance.
        current()->kill();
        auto next = std::make_shared<AppRun>(spec, "r" + std::to_string(++lives_) + "e", relay_);
        next->awaitReady({});
        const std::lock_guard lock(mutex_);
        run_.swap(next);
    } catch (const Unreachable& error) {
        restarting_ = false;
        throw Refusal("APP_CRASHED", std::string("the app did not start again. ") + error.what());
    }
    restarting_ = false;
    relay_.changed();
}

Variables AppDriver::variables() const {
    const auto run = current();
    return runVariables(run->pad().runDir.string(), run->pad().runId);
}

json::object AppDriver::info() const {
    const auto run = current();
    const auto ending = run->ending();
    json::object result{
        {"command", toArray(spec_.command)}, {"pid", run->process().pid()}, {"running", !ending}};
    for (const char* key : {"name", "qt", "platform"})
        result[key] = textAt(run->hello(), key);
    if (ending)
        result["ended"] = ending->describe();
    return result;
}

} // namespace reprise
