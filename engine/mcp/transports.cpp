#include "engine/mcp/transports.h"

#include "engine/mcp/client.h"
#include "engine/os/terminal.h"
#include "engine/tools/tool.h"
#include "formats/base/text.h"

#include <future>
#include <iostream>

namespace reprise {
namespace {

/// Like getline, but it notices `stop` while the input is silent.
bool readLine(std::string& unread, std::string& line, const Cancelled& stop) {
    for (std::size_t searched = 0; unread.find('\n', searched) == std::string::npos;) {
        // The rest of a line that is too long is dropped as it comes.
        unread.resize(std::min(unread.size(), largestRequest + 1));
        searched = unread.size();
        const InputRead read = readStandardInput(unread, stop);
        if (read == InputRead::Cancelled || (read == InputRead::End && unread.empty()))
            return false;
        if (read == InputRead::End)
            unread += '\n';
    }
    line = unread.substr(0, unread.find('\n'));
    unread.erase(0, line.size() + 1);
    return true;
}

} // namespace

HttpResponse serveMcp(McpProtocol& protocol, const HttpRequest& request) {
    if (request.path != mcpPath)
        return plainResponse(404, std::string("The only path here is ") + mcpPath + ".");
    if (request.method != "POST") {
        HttpResponse response = plainResponse(405, std::string(mcpPath) + " takes POST only.");
        response.headers["Allow"] = "POST";
        return response;
    }
    const std::string type = lowered(request.header("content-type").value_or(""));
    if (type.substr(0, type.find_first_of("; ")) != "application/json")
        return plainResponse(415, "The body must be application/json.");
    const McpRequest::Headers headers{request.header("mcp-protocol-version"), request.header("mcp-method"),
                                      request.header("mcp-name")};
    McpResponse reply = protocol.handle({request.body, headers, request.disconnected});
    HttpResponse response{reply.status, std::move(reply.body), {}};
    if (!response.body.empty())
        response.headers["Content-Type"] = "application/json";
    return response;
}

void serveMcpOnStdio(McpProtocol& protocol, const Cancelled& stop) {
    using namespace std::chrono_literals;
    constexpr std::size_t mostAtOnce = 64;
    std::mutex output;
    std::list<std::future<void>> calls;
    std::string unread;
    for (std::string line; readLine(unread, line, stop);) {
        if (line.size() <= largestRequest && line.find_first_not_of(" \t\r") == std::string::npos)
            continue;
        calls.remove_if([](const auto& call) { return call.wait_for(0s) == std::future_status::ready; });
        if (calls.size() >= mostAtOnce)
            calls.pop_front();
        calls.push_back(std::async(std::launch::async, [&, line] {
            const McpResponse response = protocol.handle({line, std::nullopt, {}});
            const std::lock_guard lock(output);
            if (!response.body.empty())
                std::cout << response.body << std::endl;
        }));
        // Quick calls finish in the order they came. One that waits does not hold up a cancellation.
        calls.back().wait_for(250ms);
    }
}

ToolResult callHost(int port, const std::string& tool, const json::object& arguments,
                    const Cancelled& cancelled) try {
    return postToolCall(port, tool, arguments, cancelled);
} catch (const NoHost&) {
    if (toolNamed(tool).needsHost)
        throw;
    return callWithoutHost(tool, arguments, cancelled);
}

} // namespace reprise
