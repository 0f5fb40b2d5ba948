#include "engine/mcp/protocol.h"

#include "engine/tools/tool.h"
#include "engine/version.h"
#include "formats/text.h"

namespace reprise {
namespace {

constexpr int parseError = -32700;
constexpr int invalidRequest = -32600;
constexpr int unknownMethod = -32601;
constexpr int invalidParams = -32602;
constexpr int headerMismatch = -32020;
constexpr int unsupportedVersion = -32022;

constexpr const char* instructions =
    "Reprise drives one running Qt desktop app and records what you do as a test. Call `snapshot` to see the "
    "app, then "
    "act with `click`, `type`, `menu` and the others. A target is {\"role\",\"name\"} or a {\"ref\"} from a "
    "snapshot; "
    "`click` describes all its fields. Every step waits for its target (`timeout`, 10000 ms), so never "
    "sleep; `say` "
    "gives a step a sentence. A result with `pending` means a dialog waits for `answer` or `choose_file`. "
    "Steps that "
    "pass join the recording, and `expect` adds checks. Mend it with `recording`, save it with "
    "`export_recorded_test`, and prove it with `run_recorded_test`. ${run.dir} is the app's working folder. "
    "A person may be at the palette: `recording` start lets them show you steps, list with wait returns when "
    "they press Done, and `inspect` asks them. "
    "Others may share this app and machine: `session` lease gives you the app, and `resource` the screen, a "
    "browser or anything else.";

struct RpcError {
    unsigned status;
    int code;
    std::string message;
    json::value data;
};

const std::vector<std::string>& versions() {
    static const std::vector<std::string> newestFirst{newestMcpVersion, "2025-11-25", "2025-06-18",
                                                      "2025-03-26"};
    return newestFirst;
}

void requireSupported(const std::string& version) {
    if (std::ranges::find(versions(), version) == versions().end())
        throw RpcError{400, unsupportedVersion, "Unsupported protocol version: " + validUtf8(version),
                       json::object{{"supported", toArray(versions())}, {"requested", validUtf8(version)}}};
}

void requireHeader(const std::optional<std::string>& header, const std::string& name,
                   const std::string& expected) {
    std::string value = header.value_or("");
    if (value.starts_with("=?base64?") && value.ends_with("?=") && value.size() >= 11)
        value = fromBase64(value.substr(9, value.size() - 11));
    if (!header || value != expected)
        throw RpcError{400, headerMismatch,
                       "The " + name + " header must be " + inQuotes(expected) + ", as in the body"};
}

/// Whether the request is of the stateless revision. Throws if it is, and is not well formed.
bool isModern(const json::object& message, const McpRequest& request) {
    const json::object& params = objectAt(message, "params");
    const json::object& meta = objectAt(params, "_meta");
    const std::string method = textAt(message, "method");
    const auto header = request.headers ? request.headers->version : std::nullopt;
    const std::string stated = textAt(meta, mcpVersionKey);
    if (method == "initialize" && stated.empty())
        return false;
    if (request.headers && !stated.empty())
        requireHeader(header, "MCP-Protocol-Version", stated);
    const std::string version = stated.empty() ? header.value_or(versions().back()) : stated;
    requireSupported(version);
    if (version != newestMcpVersion)
        return false;
    if (stated.empty() || !meta.contains(mcpCapabilitiesKey) || !meta.at(mcpCapabilitiesKey).is_object())
        throw RpcError{400, invalidParams,
                       std::string("params._meta needs ") + mcpVersionKey + " and " + mcpCapabilitiesKey};
    if (request.headers) {
        requireHeader(request.headers->method, "Mcp-Method", method);
        if (method == "tools/call")
            requireHeader(request.headers->name, "Mcp-Name", textAt(params, "name"));
    }
    return true;
}

json::object serverInfo() {
    return {{"name", "reprise"}, {"version", version()}};
}

json::object introduction() {
    return {{"capabilities", json::object{{"tools", json::object()}}},
            {"instructions", instructions + declaredResourcesNote()}};
}

json::object initialize(const json::object& params) {
    const std::string wanted = textAt(params, "protocolVersion");
    const bool known =
        wanted != newestMcpVersion && std::ranges::find(versions(), wanted) != versions().end();
    json::object result = introduction();
    result["protocolVersion"] = known ? wanted : versions()[1];
    result["serverInfo"] = serverInfo();
    return result;
}

json::object cacheable(json::object result) {
    result["ttlMs"] = 60'000;
    result["cacheScope"] = "private";
    return result;
}

json::object errorMessage(const json::value& id, const RpcError& error) {
    json::object body{{"code", error.code}, {"message", error.message}};
    if (!error.data.is_null())
        body["data"] = error.data;
    return {{"jsonrpc", "2.0"}, {"id", id}, {"error", body}};
}

json::object textBlock(const std::string& text) {
    return {{"type", "text"}, {"text", text}};
}

json::object resultOf(const std::function<Reply()>& call) {
    try {
        const Reply reply = call();
        json::array content;
        content.push_back(textBlock(reply.text ? *reply.text : compactJson(reply.data)));
        if (!reply.png.empty())
            content.push_back(
                json::object{{"type", "image"}, {"mimeType", "image/png"}, {"data", reply.png}});
        return {{"content", content}, {"isError", false}};
    } catch (const Refusal& refusal) {
        return errorResult(refusal.reason() == "STORAGE" ? "HOST_ERROR" : "INPUT_ERROR", refusal.reason(),
                           refusal.what());
    } catch (const std::exception& error) {
        return errorResult("HOST_ERROR", "INTERNAL", error.what());
    }
}

} // namespace

json::object callWithoutHost(const std::string& name, const json::object& arguments,
                             const Cancelled& cancelled) {
    return resultOf([&]() -> Reply {
        const Tool& tool = toolNamed(name);
        EventLog log;
        Resources resources(log);
        return tool.runAlone(resources, cancelled, conform(arguments, tool.arguments).as_object());
    });
}

ToolCaller agentOf(Session& session) {
    return [&session](const std::string& name, const json::object& arguments, const Cancelled& cancelled) {
        return resultOf([&] { return callTool(session, {"agent", cancelled}, name, arguments); });
    };
}

McpResponse McpProtocol::handle(const McpRequest& request) {
    const auto refuse = [](int code, const std::string& why) {
        return McpResponse{400, compactJson(errorMessage(nullptr, {400, code, why}))};
    };
    if (request.body.size() > largestRequest)
        return refuse(invalidRequest, "A request may hold 16 MB.");
    json::value body;
    try {
        body = parseJson(request.body);
    } catch (const Refusal& refusal) {
        return refuse(parseError, refusal.what());
    }
    unsigned status = 200;
    if (!body.is_array()) {
        const auto response = answer(body, request, status);
        return response ? McpResponse{status, compactJson(*response)} : McpResponse{202, {}};
    }
    if (body.get_array().empty() ||
        (request.headers && request.headers->version.value_or(versions().back()) != versions().back()))
        return refuse(invalidRequest,
                      "A batch needs at least one message, and protocol version " + versions().back());
    json::array responses;
    for (const auto& message : body.get_array())
        if (auto response = answer(message, request, status))
            responses.push_back(std::move(*response));
    return responses.empty() ? McpResponse{202, {}} : McpResponse{200, compactJson(responses)};
}

std::optional<json::object> McpProtocol::answer(const json::value& value, const McpRequest& request,
                                                unsigned& status) {
    const json::object message = value.is_object() ? value.get_object() : json::object();
    const auto* given = message.if_contains("id");
    const json::value id = given && (given->is_string() || given->is_number()) ? *given : json::value();
    try {
        const bool isResponse = given && (message.contains("result") || message.contains("error"));
        if (textAt(message, "jsonrpc") != "2.0" || (textAt(message, "method").empty() && !isResponse) ||
            (given && id.is_null()))
            throw RpcError{400, invalidRequest, "Not a JSON-RPC 2.0 request"};
        if (const auto* target = objectAt(message, "params").if_contains("requestId");
            target && textAt(message, "method") == "notifications/cancelled")
            cancel(*target);
        if (!given || isResponse)
            return std::nullopt;
        const bool modern = isModern(message, request);
        json::object result = dispatch(message, modern, request);
        if (modern) {
            result["resultType"] = "complete";
            result["_meta"] = json::object{{"io.modelcontextprotocol/serverInfo", serverInfo()}};
        }
        return json::object{{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
    } catch (const RpcError& error) {
        status = error.status;
        return errorMessage(id, error);
    }
}

json::object McpProtocol::dispatch(const json::object& message, bool modern, const McpRequest& request) {
    const std::string method = textAt(message, "method");
    // Before 2026 a lost connection does not cancel a call.
    if (method == "tools/call")
        return call(message, modern ? request.disconnected : Cancelled());
    if (method == "tools/list") {
        json::array list;
        for (const auto& tool : tools())
            list.push_back(describeTool(tool));
        const json::object result{{"tools", std::move(list)}};
        return modern ? cacheable(result) : result;
    }
    if (modern && method == "server/discover") {
        json::object result = introduction();
        result["supportedVersions"] = toArray(versions());
        return cacheable(result);
    }
    if (!modern && method == "initialize")
        return initialize(objectAt(message, "params"));
    if (!modern && method == "ping")
        return {};
    throw RpcError{modern ? 404U : 200U, unknownMethod, "Method not found: " + clipped(method, 80)};
}

json::object McpProtocol::call(const json::object& message, const Cancelled& disconnected) {
    const json::object& params = objectAt(message, "params");
    try {
        toolNamed(textAt(params, "name"));
    } catch (const Refusal& refusal) {
        throw RpcError{200, invalidParams, refusal.what()};
    }
    if (const auto* arguments = params.if_contains("arguments");
        arguments && !arguments->is_object() && !arguments->is_null())
        throw RpcError{200, invalidParams, "params.arguments must be an object"};
    std::unique_lock lock(mutex_);
    const auto entry = inFlight_.emplace(inFlight_.end());
    entry->id = message.at("id");
    lock.unlock();
    json::object result = callTool_(textAt(params, "name"), objectAt(params, "arguments"),
                                    [&] { return entry->cancelled || (disconnected && disconnected()); });
    lock.lock();
    inFlight_.erase(entry);
    return result;
}

void McpProtocol::cancel(const json::value& id) {
    const std::lock_guard lock(mutex_);
    // Clients choose their ids alone. When two collide, neither call is the one that was surely meant.
    if (std::ranges::count(inFlight_, id, &InFlight::id) == 1)
        std::ranges::find(inFlight_, id, &InFlight::id)->cancelled = true;
}

} // namespace reprise
