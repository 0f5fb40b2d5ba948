#pragma once

#include "engine/app/app_driver.h"
#include "engine/base/scope_guard.h"
#include "engine/host/session.h"
#include "engine/mcp/client.h"
#include "engine/mcp/transports.h"

namespace reprise {

struct TestApp;

struct HostConfig {
    AppSpec app;
    Workspace workspace;
    std::string address;
    int port = 0;
    bool servesOtherUsers = false;
    ToolList toolList = ToolList::Full;
    /// The palette is shown only if the app turns out to be on a display, too.
    bool wantsPalette = true;
    /// What the palette's Done exports the recording as, if that is known.
    std::string testName;
    bool provesAfterDone = false;
    /// Gives the signal that has asked this process to end, or 0.
    std::function<int()> interruption;
};

/// Says that no person can see such an app, and why. Empty if one can.
std::string whyUnseen(const AppSpec& app);

/// An app under Reprise, with its log, its session, its MCP endpoint and its palette.
class Host {
public:
    /// Starts the app and serves it. Throws if the port, the log or the app cannot be used.
    explicit Host(HostConfig config) : Host(std::move(config), nullptr) {}
    /// Serves the app of a test as it is. That must outlive the host.
    Host(HostConfig config, TestApp& held) : Host(std::move(config), &held) {}

    std::string url() const { return server_.origin() + mcpPath; }
    /// Calls a tool as the agent. Thread-safe.
    ToolResult serve(const std::string& tool, const json::object& arguments, const CallControl& control);

    /// As the person would, with Record.
    void startRecording();
    /// Runs `work` while the palette, if there is one, has the main thread.
    int withPalette(const std::function<int()>& work);
    /// By an interrupt, or by Quit in the palette.
    bool isToldToEnd();

    /// Waits until the app has ended and nobody needs the host any more, or for an interrupt. Gives the exit
    /// code.
    int run();
    /// Closes the app's windows as a person would. The app may refuse.
    void askAppToClose();

private:
    Host(HostConfig config, TestApp* held);

    std::optional<Journal::Abandoned> warmUp();
    AppListener listener();
    void startApp();
    void takeOver(TestApp& held);
    void loadPalette();
    void offerToResume(const Journal::Abandoned& recording) const;
    bool isInterrupted() const { return config_.interruption() != 0; }
    bool isStillNeeded(const Exit& ending);
    void reportEnding(const Exit& ending);

    const HostConfig config_;
    HttpServer server_;
    EventLog log_;
    /// Null for a held app.
    std::unique_ptr<AppDriver> ownDriver_;
    AppDriver& driver_;
    Session session_;
    McpProtocol protocol_;
    /// Set by the constructor, before any thread that reads it has started.
    RunPalette runPalette_ = nullptr;
    std::atomic<std::int64_t> lastCall_ = 0;
    /// Signals only that the app has started or ended. The session's own signal fires at every step.
    ChangeSignal appChanged_;
    /// Stops the server's and the driver's threads from calling the members above. It is the last member, and
    /// not a destructor, so that it also runs first when the constructor throws.
    ScopeGuard stopsCallbacks_;
};

} // namespace reprise
