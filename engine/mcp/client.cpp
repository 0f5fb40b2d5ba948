#include "engine/mcp/client.h"

#include "engine/leases/app_lease.h"
#include "engine/mcp/http/client.h"
#include "engine/mcp/json_rpc.h"
#include "engine/os/environment.h"
#include "formats/base/text.h"

#include <boost/algorithm/string/trim.hpp>

#include "engine/mcp/http/loopback.h"
#include "engine/tools/session_arguments.h"
#include <charconv>

namespace reprise {
namespace {

HttpRequest toolCallRequest(const std::string& tool, const json::object& arguments,
                            const Cancelled& cancelled, bool wantsProgress) {
    const RpcMeta meta{newestMcpVersion, json::value(json::object_kind), {wantsProgress, "cli"}};
    const RpcMessage message{.jsonrpc = jsonRpcVersion,
                             .id = {true, "cli"},
                             .method = "tools/call",
                             .params = RpcParams{.name = tool, .arguments = arguments, .meta = meta}};
    return {"POST",
            mcpPath,
            {{"Content-Type", "application/json"},
             {"Accept", "application/json, text/event-stream"},
             {"MCP-Protocol-Version", newestMcpVersion},
             {"Mcp-Method", message.method},
             {"Mcp-Name", tool}},
            compactJson(toJsonValue(message)),
            cancelled};
}

/// Nothing if the body is not a JSON object.
std::optional<RpcMessage> parseRpcResponse(const std::string& body) {
    try {
        return fromJson<std::optional<RpcMessage>>(parseJson(body));
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

} // namespace

std::string usualPort() {
    const std::string chosen = environmentVariable("REPRISE_PORT");
    return chosen.empty() ? std::to_string(defaultPort) : chosen;
}

std::optional<int> portOfHost(const std::string& host) {
    std::string rest = boost::algorithm::trim_copy(host);
    if (rest.starts_with(httpPrefix))
        rest.erase(0, std::string_view(httpPrefix).size());
    else if (rest.find(':') == std::string::npos)
        rest = ":" + rest;
    const auto url = parseLoopbackUrl(httpPrefix + (rest.starts_with(':') ? loopbackName + rest : rest));
    if (!url || (!url->path.empty() && url->path != mcpPath))
        return std::nullopt;
    std::uint16_t port = 0;
    const auto read = std::from_chars(url->port.data(), url->port.data() + url->port.size(), port);
    return read.ec == std::errc() ? std::optional<int>(port) : std::nullopt;
}

ToolResult postToolCall(int port, const std::string& tool, const json::object& arguments,
                        const Cancelled& cancelled, const OnProgress& onProgress) {
    std::optional<RpcMessage> reply;
    bool isStream = false;
    const auto onEvent = [&](const std::string& event) {
        isStream = true;
        reply = parseRpcResponse(event);
        if (onProgress && reply && reply->method == ProgressNotification::methodName)
            onProgress(fromJson<ProgressNotification>(parseJson(event)).params.message);
    };
    const HttpResponse response =
        fetch(port, toolCallRequest(tool, arguments, cancelled, onProgress != nullptr), onEvent);
    if (response.status == 403 || response.status == 503)
        throw Unreachable("port " + std::to_string(port) + " answered: " +
                          clipped(validUtf8(response.body.substr(0, response.body.find('\n'))), 300));
    if (response.status == 413)
        return errorResult(Reason::BadInput, response.body);
    if (!isStream)
        reply = parseRpcResponse(response.body);
    else if (reply && !reply->id.isPresent)
        throw Unreachable("the host on port " + std::to_string(port) + " went away before it answered.");
    if (!reply)
        throw Unreachable("what listens on port " + std::to_string(port) +
                          " did not answer as Reprise does (HTTP " + std::to_string(response.status) +
                          "). Name the host's --port.");
    if (!reply->result.isPresent)
        return errorResult(Reason::BadInput, fromJson<RpcError>(reply->error.value).message);
    return fromJson<ToolResult>(reply->result.value);
}

std::string leaseApp(int port, const std::string& owner, std::optional<std::int64_t> ttlMs,
                     std::int64_t waitMs, const Cancelled& cancelled) {
    const json::object arguments = toJsonObject(SessionArguments{
        .op = SessionArguments::Op::Lease, .owner = owner, .ttlMs = ttlMs, .waitMs = waitMs});
    return replyAs<AppLease>(postToolCall(port, "session", arguments, cancelled)).token;
}

void releaseApp(int port, const std::string& token) {
    try {
        postToolCall(port, "session",
                     toJsonObject(SessionArguments{.op = SessionArguments::Op::Release, .token = token}));
    } catch (const Unreachable&) {
        // The lease has gone with its host.
    }
}

} // namespace reprise
