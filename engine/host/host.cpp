#include "engine/host/host.h"

#include "engine/base/clock.h"
#include "engine/base/scope_guard.h"
#include "engine/os/display.h"
#include "engine/tools/test_app.h"
#include "formats/base/text.h"

#include <csignal>
#include <future>
#include <iostream>

namespace reprise {
namespace {

/// The Qt platform that the app is told to use. Empty if that is left to Qt.
std::string platformAskedOf(const AppSpec& app) {
    const auto flag = std::ranges::find_if(
        app.command, [](const std::string& word) { return word == "-platform" || word == "--platform"; });
    if (app.command.end() - flag > 1)
        return flag[1];
    if (const auto own = app.environment.find("QT_QPA_PLATFORM"); own != app.environment.end())
        return own->second;
    return app.offscreen ? "offscreen" : environmentVariable("QT_QPA_PLATFORM");
}

HostConfig withUnseenNoted(HostConfig config) {
    config.workspace.unseen = whyUnseen(config.app);
    return config;
}

} // namespace

std::string whyUnseen(const AppSpec& app) {
    const std::string platform = platformAskedOf(app);
    if (!app.ownScreen && !platform.starts_with("offscreen") && !platform.starts_with("minimal"))
        return {};
    const char* cause = !hasDisplay()   ? "Reprise has no DISPLAY."
                        : app.ownScreen ? "it has a private screen."
                                        : "it runs offscreen.";
    return std::string("No person can see the app: ") + cause;
}

Host::Host(HostConfig config, TestApp* held)
    : config_(withUnseenNoted(std::move(config))),
      server_(config_.address, config_.port, config_.servesOtherUsers),
      ownDriver_(held ? nullptr : std::make_unique<AppDriver>(config_.app)),
      driver_(held ? held->driver : *ownDriver_), session_(driver_, log_, config_.workspace),
      protocol_(std::bind_front(&Host::serve, this), config_.toolList, config_.workspace.unseen),
      stopsCallbacks_([this] {
          server_.stop();
          driver_.silence();
      }) {
    auto warmingUp = std::async(std::launch::async, [this] { return warmUp(); });
    if (held)
        takeOver(*held);
    else
        startApp();
    const auto abandoned = warmingUp.get();
    session_.setWorld(driver_.world());
    if (config_.wantsPalette)
        loadPalette();
    if (abandoned)
        offerToResume(*abandoned);
    server_.serve([this](const HttpRequest& request) { return serveMcp(protocol_, request); });
}

/// The disk work that can go on while the app starts.
std::optional<Journal::Abandoned> Host::warmUp() {
    // The schemas are built on first use, which would slow the first call.
    argumentsSchemaOf(tools().front());
    try {
        session_.listAsResource("app:" + std::to_string(server_.port()),
                                joined(config_.app.command, " ") + ", under Reprise");
    } catch (const Refusal& refusal) {
        std::cerr << "reprise: " << refusal.what() << "\n";
    }
    return session_.abandonedRecording();
}

AppListener Host::listener() {
    const auto onAppChanged = [this] {
        session_.onAppChanged(driver_.ending().has_value());
        appChanged_.notify();
    };
    // The gesture that makes the app restart itself is never reported as finished.
    const auto onDisconnected = [this] { session_.onAppChanged(true); };
    return {onAppChanged, std::bind_front(&Session::onNotification, &session_), onDisconnected};
}

void Host::takeOver(TestApp& held) {
    session_.continueRun(held.secrets, held.steps.values());
    driver_.setListener(listener());
}

void Host::startApp() {
    const Cancelled interrupted = [this] { return isInterrupted(); };
    driver_.start(listener(), interrupted);
    if (config_.app.fresh)
        session_.resetPlugins(interrupted);
    for (const PluginInfo& plugin : driver_.loadedPlugins())
        if (!plugin.error.empty())
            std::cerr << "reprise: the plugin " << plugin.file << ": " << plugin.error << ".\n";
}

void Host::loadPalette() {
    if (config_.app.ownScreen || !isDisplayPlatform(driver_.appInfo().platform))
        return;
    // The palette needs the same input method as the app, which may have been chosen for this display.
    if (const Environment& ofApp = driver_.current()->launchConfig().environment;
        ofApp.contains("QT_IM_MODULE"))
        setEnvironmentDefault("QT_IM_MODULE", ofApp.at("QT_IM_MODULE"));
    try {
        runPalette_ = reinterpret_cast<RunPalette>(
            loadSymbol(libraryFolder() / moduleFileName(REPRISE_PALETTE_MODULE), runPaletteSymbol));
    } catch (const std::runtime_error& error) {
        std::cerr << "reprise: there is no palette: " << error.what() << "\n";
        return;
    }
    session_.palette().open({config_.testName, config_.provesAfterDone},
                            [](const std::string& text) { std::cerr << "reprise: " << text << "\n"; });
}

void Host::offerToResume(const Journal::Abandoned& recording) const {
    std::cerr << "reprise: recording " << recording.id << " of this app (" << counted(recording.steps, "step")
              << ", " << localTime(recording.startedAt, "%F %R") << ") is unfinished.\n"
              << "  Go on with it: reprise --port " << server_.port()
              << R"( recording '{"op":"load","recording":)" << recording.id << "}'\n"
              << "  Or save it:    reprise export NAME --recording " << recording.id << "\n";
}

void Host::startRecording() {
    if (!runPalette_)
        std::cerr << "reprise: with no palette, only an agent's steps are recorded. To record your own, use "
                     "a display and leave the palette on.\n";
    if (!runPalette_ && config_.provesAfterDone)
        std::cerr << "reprise: with no palette there is no Done, so --prove proves nothing. Export the test, "
                     "and run `reprise prove`.\n";
    session_.startRecording();
}

int Host::withPalette(const std::function<int()>& work) {
    if (!runPalette_)
        return work();
    auto result = std::async(std::launch::async, [&] {
        const ScopeGuard closesPalette([this] { session_.palette().close(); });
        return work();
    });
    runPalette_(session_.palette(), driver_.appInfo().platform.c_str());
    return result.get();
}

bool Host::isToldToEnd() {
    return isInterrupted() || session_.palette().wantsToQuit();
}

ToolResult Host::serve(const std::string& tool, const json::object& arguments, const CallControl& control) {
    lastCall_ = wallClock();
    const Cancelled cancelled = [&] { return control.cancelled() || isInterrupted(); };
    ToolResult result = agentOf(session_.toolbox())(tool, arguments, {cancelled, control.onProgress});
    lastCall_ = wallClock();
    // `run` may be waiting for this call to give back its turn.
    if (driver_.ending())
        session_.onAppChanged(true);
    return result;
}

bool Host::isStillNeeded(const Exit& ending) {
    // After a crash, a client that was calling has this long to come for the report.
    constexpr std::int64_t reportWaitMs = 30'000;
    const bool reportWanted = session_.hasUnfinishedRecording() || wallClock() < lastCall_ + reportWaitMs;
    return (ending.signal != 0 && reportWanted) ||
           (runPalette_ && (session_.palette().holdsWork() || session_.palette().holdsProof()));
}

void Host::reportEnding(const Exit& ending) {
    const bool crashed = ending.signal != 0;
    if (session_.palette().holdsProof())
        std::cerr << "reprise: the app " << ending.describe() << ". Reprise stays up for the proof.\n";
    else if (isStillNeeded(ending))
        std::cerr << "reprise: the app " << ending.describe()
                  << ". Reprise stays up until the recording is exported"
                  << (crashed ? " or stopped, and no call has come for 30 s." : ".")
                  << (config_.app.fresh ? " A reset starts the app again." : "")
                  << " Ctrl-C ends it; the log keeps every step.\n";
    else if (crashed)
        std::cerr << "reprise: the app " << ending.describe() << ".\n";
}

int Host::run() {
    const Cancelled toldToEnd = [this] { return isToldToEnd(); };
    const auto appRuns = [this] { return !driver_.ending(); };
    while (!isToldToEnd()) {
        if (!appChanged_.waitUntil(std::chrono::milliseconds(100), {}, std::not_fn(appRuns)))
            continue;
        // The call that has the turn may be a reset, or a test that goes on after the app has quit.
        session_.waitUntil(toldToEnd, [&] { return appRuns() || session_.isIdle(); });
        const auto ending = driver_.ending();
        if (!ending || !session_.isIdle() || isToldToEnd())
            continue;
        // The gesture that ended the app is work that the person may want to export.
        session_.flush();
        reportEnding(*ending);
        session_.waitUntil(toldToEnd,
                           [&] { return appRuns() || (!isStillNeeded(*ending) && session_.isIdle()); });
        if (!appRuns())
            return ending->shellCode();
    }
    session_.flush();
    if (const auto ending = driver_.ending())
        return ending->shellCode();
    const int signal = config_.interruption();
    if (!config_.app.fresh && signal != SIGINT)
        std::cerr << "reprise: the app (pid " << driver_.current()->pid() << ") goes on without Reprise.\n";
    return Exit{.signal = signal}.shellCode();
}

void Host::askAppToClose() {
    if (!config_.app.fresh)
        driver_.request({wire::Quit(), std::chrono::seconds(3)}, {});
}

} // namespace reprise
