#pragma once

#include "cli/app/app_driver.h"
#include "cli/interrupts.h"
#include "engine/mcp/transports.h"
#include "engine/session.h"

namespace reprise {

/// The options that `launch` and `mcp` share.
std::vector<Option> hostOptions();

/// An app under Reprise, with its log, its session and its MCP endpoint.
class Host {
public:
    /// Starts the app and serves it. Throws if the options, the port, the log or the app will not do.
    Host(const Options& options, AppSpec::Output output, int port, const Interrupts& interrupts);
    ~Host();

    std::string url() const { return server_.origin() + "/mcp"; }
    McpProtocol& protocol() { return protocol_; }

    /// Waits until the app has ended and nobody needs the host any more, or for an interrupt. Gives the exit
    /// code.
    int run();
    /// Closes the app's windows as a person would. The app may refuse.
    void askAppToClose();

private:
    json::object serve(const std::string& tool, const json::object& arguments, const Cancelled& cancelled);
    bool isNeededAfterCrash() const;

    const Interrupts& interrupts_;
    AppSpec spec_;
    HttpServer server_;
    EventLog log_;
    std::unique_ptr<AppDriver> driver_;
    Session session_;
    McpProtocol protocol_;
    std::atomic<std::int64_t> lastCall_ = 0;
};

} // namespace reprise
