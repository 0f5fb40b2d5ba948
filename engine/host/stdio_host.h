#pragma once

#include "engine/host/host.h"
#include "engine/mcp/stdio_server.h"

namespace reprise {

/// Serves MCP on standard input and output for an app that it starts meanwhile. If the app does not start,
/// each call is told why.
class StdioHost {
public:
    explicit StdioHost(HostConfig config);

    /// Call it on the main thread. It returns when the client has gone, and then throws whatever has kept
    /// the app from starting.
    void run();

private:
    enum class Stage { Starting, Serving, Failed };

    void serveClient();
    /// False if it has failed.
    bool startHost();
    /// False if nobody asks for another start.
    bool awaitRestart();
    ToolResult call(const std::string& tool, const json::object& arguments, const CallControl& control);
    bool isToldToEnd();
    void enter(Stage stage);

    const HostConfig config_;
    McpProtocol protocol_;
    StdioServer server_;
    ChangeSignal changed_;
    std::atomic<Stage> stage_ = Stage::Starting;
    /// Other threads may use it once the stage is Serving.
    std::optional<Host> host_;
    std::mutex failureMutex_;
    std::string failure_;
    std::exception_ptr thrown_;
    std::atomic<bool> isEnding_ = false;
    std::atomic<bool> clientHasGone_ = false;
};

} // namespace reprise
