#pragma once

#include "cli/app/app_driver.h"
#include "cli/interrupts.h"
#include "engine/mcp/transports.h"
#include "engine/person/palette_model.h"
#include <condition_variable>

namespace reprise {

/// The options that `launch` and `mcp` share.
std::vector<Option> hostOptions();

/// An app under Reprise, with its log, its session and its MCP endpoint.
class Host {
public:
    /// Starts the app and serves it. Throws if the options, the port, the log or the app will not do.
    Host(const Options& options, AppSpec::Output output, int port, const Interrupts& interrupts,
         const std::string& testName = {});
    ~Host();

    std::string url() const { return server_.origin() + "/mcp"; }
    McpProtocol& protocol() { return protocol_; }

    /// As the person would, with Record.
    void startRecording();
    /// Runs `work` while the palette, if there is one, has the main thread.
    int withPalette(const std::function<int()>& work);
    /// By an interrupt, or by Quit in the palette.
    bool isToldToEnd() const;

    /// Waits until the app has ended and nobody needs the host any more, or for an interrupt. Gives the exit
    /// code.
    int run();
    /// Closes the app's windows as a person would. The app may refuse.
    void askAppToClose();

private:
    json::object serve(const std::string& tool, const json::object& arguments, const Cancelled& cancelled);
    void openPalette(const std::string& testName);
    void hear(const json::object& news);
    bool isNeeded(const Exit& ending) const;

    const Interrupts& interrupts_;
    AppSpec spec_;
    HttpServer server_;
    EventLog log_;
    AppDriver driver_;
    Session session_;
    McpProtocol protocol_;
    std::optional<PaletteModel> palette_;
    RunPalette runPalette_ = nullptr;
    std::atomic<std::int64_t> lastCall_ = 0;
    std::mutex lifeMutex_;
    std::condition_variable lifeChanged_;
};

} // namespace reprise
