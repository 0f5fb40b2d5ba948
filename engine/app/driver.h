#pragma once

#include "engine/base/cancellation.h"
#include "engine/os/files.h"
#include "formats/wire/messages.h"

#include <chrono>
#include <functional>

namespace reprise {

/// With `Restarted`, the app has gone during the request, and its successor can be driven.
enum class AppState { Running, Quit, Crashed, AlreadyGone, Restarted };

/// The probe's response, or in its place a failure that tells of a crash or a freeze. Either way `delivered`
/// and `amendments` hold what the probe had reported.
struct AppResponse : wire::Response {
    AppState app = AppState::Running;
    std::optional<Frame> frame;
    /// The process is one of several, and was not waited for. See IsExcused.
    bool isExcused = false;
};

/// What came of asking the app to quit.
struct AppEnd {
    /// It fails if the app crashed on its way out, or did not go.
    StepResult result;
    /// Nothing if the way in which Reprise ended the app may have decided it.
    std::optional<int> exitCode;
    /// Where the app has asked for that code, if that is known.
    Strings exitStack;
    /// The error box that opened as the app was closed, if one did.
    std::string errorBox;
    /// Reprise has discarded unsaved changes to get there. Version 1 does not judge what follows from that.
    bool discardedChanges = false;
    /// It would not quit, so Reprise has ended its event loop.
    bool wasForced = false;
};

/// What a test wants a fresh app to start with. What is empty stays as the app was launched.
struct AppSeed {
    /// The folders that are copied into its working folder and its home.
    fs::path files;
    fs::path home;
    /// As World::clock.
    std::optional<std::string> clock;
};

struct AppInfo {
    Strings command;
    std::int64_t pid = 0;
    bool running = false;
    std::string name;
    std::string qt;
    std::string platform;
    /// How it has ended.
    std::string ended;
    /// A signal has ended it. Replies tell that only through `ended`.
    bool crashed = false;

    static void fields(auto& self, auto& field) {
        field("command", self.command);
        field("pid", self.pid);
        field("running", self.running);
        field("name", self.name);
        field("qt", self.qt);
        field("platform", self.platform);
        field("ended", self.ended, unlessEmpty);
    }
};

/// The app, as the engine sees it. Thread-safe.
class Driver {
public:
    virtual ~Driver() = default;

    /// Waits for the response. However the request ends, that tells whether input went out.
    virtual AppResponse request(wire::Request request, const Cancelled& cancelled) = 0;
    virtual void listen(const wire::Listen& settings) = 0;
    virtual AppInfo appInfo() const = 0;
    virtual std::vector<PluginInfo> loadedPlugins() const = 0;

    /// Whether the app has a throwaway home, and so may be restarted.
    virtual bool isFresh() const = 0;
    /// Starts the app again in a new home, with the project's commands around that.
    virtual void restart(const AppSeed& seed) = 0;
    /// Starts a fresh app again in the home that it has. Its errors and its output so far are kept.
    virtual StepResult relaunch(const Cancelled& cancelled) = 0;
    /// Closes a fresh app as a person would, and waits until it has gone.
    virtual AppEnd quit() = 0;

    /// Ends a fresh app if the project has commands, runs `after`, and ends the services. It fails if such a
    /// command does. A second call does nothing.
    virtual StepResult finishCommands() = 0;
    /// What the project's commands have printed since the app got its home.
    virtual std::vector<CommandOutput> commandOutput() const = 0;

    // These four are as in AppFaults.
    virtual std::vector<AppError> takeErrors(const Strings& allow) = 0;
    virtual std::vector<AppError> peekNewErrors(const Strings& allow) = 0;
    virtual std::vector<AppError> startupErrors(const Strings& allow) = 0;
    virtual void dropErrors(bool asIfStarted) = 0;

    virtual Variables variables() const = 0;
    /// What OutputLog keeps.
    virtual std::string outputTail() const = 0;
    /// How much the app has written in this life.
    virtual std::size_t outputBytes() const = 0;
    /// What the app has printed in this life, with nothing folded. Of more than a few megabytes, the end.
    virtual std::string wholeOutput() const = 0;
    /// What the app has asked to open. Nothing if its URLs are not captured.
    virtual std::optional<Strings> openedUrls() const = 0;
};

} // namespace reprise
