#include "engine/mcp/protocol.h"

#include "engine/base/base64.h"
#include "engine/base/version.h"
#include "engine/mcp/broken_text.h"
#include "engine/mcp/progress_sender.h"
#include "engine/tools/toolbox.h"
#include "formats/base/text.h"

namespace reprise {
namespace {

constexpr int parseError = -32700;
constexpr int invalidRequest = -32600;
constexpr int unknownMethod = -32601;
constexpr int invalidParams = -32602;
constexpr int internalError = -32603;
constexpr int headerMismatch = -32020;
constexpr int unsupportedVersion = -32022;

/// Thrown to end a request with an error.
struct RpcFailure {
    unsigned httpStatus;
    RpcError error;
};

/// Thrown to end a request with no response.
struct RpcWithdrawn {};

const std::vector<std::string>& versions() {
    static const std::vector<std::string> newestFirst{newestMcpVersion, "2025-11-25", "2025-06-18",
                                                      "2025-03-26"};
    return newestFirst;
}

bool isSupported(const std::string& version) {
    return std::ranges::find(versions(), version) != versions().end();
}

void requireSupported(const std::string& version) {
    if (isSupported(version))
        return;
    const json::object choices{{"supported", toJsonValue(versions())}, {"requested", validUtf8(version)}};
    throw RpcFailure{400,
                     {unsupportedVersion, "Unsupported protocol version: " + validUtf8(version), choices}};
}

void requireHeader(const std::optional<std::string>& header, const std::string& name,
                   const std::string& expected) {
    std::string value = header.value_or("");
    if (value.starts_with("=?base64?") && value.ends_with("?=") && value.size() >= 11)
        value = fromBase64(value.substr(9, value.size() - 11));
    if (!header || value != expected)
        throw RpcFailure{
            400,
            {headerMismatch, "The " + name + " header must be " + inQuotes(expected) + ", as in the body"}};
}

/// Whether the request is of the stateless revision. Throws if it is, and is not well formed.
bool usesStatelessRevision(const std::string& method, const RpcParams& params, const McpRequest& request) {
    const auto header = request.headers ? request.headers->version : std::nullopt;
    const std::string& stated = params.meta.version;
    if (method == "initialize" && stated.empty())
        return false;
    if (request.headers && !stated.empty())
        requireHeader(header, "MCP-Protocol-Version", stated);
    const std::string version = stated.empty() ? header.value_or(versions().back()) : stated;
    requireSupported(version);
    if (version != newestMcpVersion)
        return false;
    if (stated.empty() || !params.meta.capabilities.is_object())
        throw RpcFailure{400,
                         {invalidParams,
                          std::string("params._meta needs ") + mcpVersionKey + " and " + mcpCapabilitiesKey}};
    if (request.headers) {
        requireHeader(request.headers->method, "Mcp-Method", method);
        if (method == "tools/call")
            requireHeader(request.headers->name, "Mcp-Name", params.name);
    }
    return true;
}

json::object serverInfo() {
    return {{"name", "reprise"}, {"version", version()}};
}

json::object introduction(const std::string& instructions) {
    return {{"capabilities", json::object{{"tools", json::object()}}}, {"instructions", instructions}};
}

json::object initialize(const std::string& wanted, const std::string& instructions) {
    const bool known = wanted != newestMcpVersion && isSupported(wanted);
    json::object result = introduction(instructions);
    result["protocolVersion"] = known ? wanted : versions()[1];
    result["serverInfo"] = serverInfo();
    return result;
}

json::object cacheable(json::object result) {
    result["ttlMs"] = 60'000;
    result["cacheScope"] = "private";
    return result;
}

RpcMessage errorMessage(const json::value& id, const RpcError& error) {
    return {.jsonrpc = jsonRpcVersion, .id = {true, id}, .error = {true, toJsonValue(error)}};
}

McpResponse refusalOfBody(int code, const std::string& why) {
    return {400, compactJson(toJsonValue(errorMessage(nullptr, {code, why})))};
}

ToolResult withinLimit(ToolResult result) {
    static_assert(largestReply == 32 << 20, "The messages in this file name it.");
    std::size_t bytes = 0;
    for (const ContentBlock& block : result.content)
        bytes += (block.text ? block.text->size() : 0) + block.data.size();
    if (bytes <= largestReply)
        return result;
    return errorResult(Reason::BadInput,
                       "the call has been carried out, but its reply has " + std::to_string(bytes) +
                           " bytes, and may hold 32 MB. Ask for less: rows by 'fromRow' and 'maxRows', a "
                           "picture by 'maxSide', or a long text by `expect` with 'contains'.");
}

ToolResult resultOf(const std::function<Reply()>& call) {
    try {
        Reply reply = call();
        return successResult(reply.text ? std::move(*reply.text) : compactJson(reply.data), reply.png);
    } catch (const Refusal& refusal) {
        return errorResult(refusal.reason(), refusal.what());
    } catch (const std::exception& error) {
        return errorResult(Reason::Internal, error.what());
    }
}

} // namespace

ToolResult callWithoutHost(const std::string& name, const json::object& arguments,
                           const Cancelled& cancelled) {
    return resultOf([&] { return callToolWithoutHost({Actor::Agent, cancelled}, name, arguments); });
}

ToolCaller agentOf(const Toolbox& toolbox) {
    return [&toolbox](const std::string& name, const json::object& arguments, const CallControl& control) {
        const Caller caller{.cancelled = control.cancelled, .onProgress = control.onProgress};
        return resultOf([&] { return toolbox.call(caller, name, arguments); });
    };
}

McpResponse McpProtocol::handle(const McpRequest& request) {
    if (request.body.size() > largestRequest)
        return refusalOfBody(invalidRequest, requestTooLarge);
    json::value body;
    std::optional<RpcError> fault;
    try {
        body = parseJson(request.body);
    } catch (const Refusal& refusal) {
        try {
            body = parseJson(withoutBrokenText(request.body));
        } catch (const Refusal&) {
            return refusalOfBody(parseError, refusal.what());
        }
        fault = {parseError, "A text holds half of a surrogate pair, or bytes that are not UTF-8, so nothing "
                             "was done. Send whole characters."};
    }
    if (body.is_array())
        return respondToBatch(body.get_array(), request, fault);
    unsigned status = 200;
    const auto response = respond(fromJson<RpcMessage>(body), request, status, fault);
    return response ? McpResponse{status, compactJson(toJsonValue(*response))} : McpResponse{202, {}};
}

McpResponse McpProtocol::respondToBatch(const json::array& batch, const McpRequest& request,
                                        std::optional<RpcError> fault) {
    constexpr std::size_t mostMessages = 100'000;
    if (batch.empty() ||
        (request.headers && request.headers->version.value_or(versions().back()) != versions().back()))
        return refusalOfBody(invalidRequest,
                             "A batch needs at least one message, and protocol version " + versions().back());
    if (batch.size() > mostMessages)
        return refusalOfBody(invalidRequest, "A batch may hold 100,000 messages. Send several.");
    std::string responses;
    unsigned status = 200;
    for (const auto& message : batch) {
        if (responses.size() > largestReply)
            fault = {invalidRequest,
                     "The batch's responses exceed 32 MB, so this was not done. Send it again."};
        if (const auto response = respond(fromJson<RpcMessage>(message), request, status, fault))
            responses.append(responses.empty() ? "[" : ",").append(compactJson(toJsonValue(*response)));
    }
    return responses.empty() ? McpResponse{202, {}} : McpResponse{200, std::move(responses) + "]"};
}

std::optional<RpcMessage> McpProtocol::respond(RpcMessage message, const McpRequest& request,
                                               unsigned& status, const std::optional<RpcError>& fault) {
    const bool hasValidId = message.id.value.is_string() || message.id.value.is_number();
    const json::value id = hasValidId ? message.id.value : json::value();
    const bool isResponse = message.id.isPresent && (message.result.isPresent || message.error.isPresent);
    const RpcParams params = std::move(message.params).value_or(RpcParams());
    try {
        if (message.jsonrpc != jsonRpcVersion || (message.method.empty() && !isResponse) ||
            (message.id.isPresent && !hasValidId))
            throw RpcFailure{400, {invalidRequest, "Not a JSON-RPC 2.0 request"}};
        if (message.method == "notifications/cancelled" && params.requestId.isPresent)
            cancel(params.requestId.value);
        if (!message.id.isPresent || isResponse)
            return std::nullopt;
        if (fault)
            throw RpcFailure{400, *fault};
        const bool isStateless = usesStatelessRevision(message.method, params, request);
        json::object result = dispatch(message, params, isStateless, request);
        if (isStateless) {
            result["resultType"] = "complete";
            result["_meta"] = taggedWith("io.modelcontextprotocol/serverInfo", serverInfo());
        }
        return RpcMessage{.jsonrpc = jsonRpcVersion, .id = {true, id}, .result = {true, std::move(result)}};
    } catch (const RpcFailure& failure) {
        status = failure.httpStatus;
        return errorMessage(id, failure.error);
    } catch (const RpcWithdrawn&) {
        return std::nullopt;
    } catch (const std::exception& error) {
        status = 500;
        return errorMessage(id, {internalError, validUtf8(error.what())});
    }
}

std::string McpProtocol::instructions() const {
    return instructionsFor(list_) + (notice_.empty() ? "" : " " + notice_);
}

json::object McpProtocol::dispatch(const RpcMessage& message, const RpcParams& params, bool isStateless,
                                   const McpRequest& request) {
    const std::string& method = message.method;
    if (method == "tools/call")
        return toJsonObject(callTool(message.id.value, params, isStateless, request));
    if (method == "tools/list") {
        const json::object result{{"tools", listedTools(list_)}};
        return isStateless ? cacheable(result) : result;
    }
    if (isStateless && method == "server/discover") {
        json::object result = introduction(instructions());
        result["supportedVersions"] = toJsonValue(versions());
        return cacheable(result);
    }
    if (!isStateless && method == "initialize")
        return initialize(params.protocolVersion, instructions());
    if (!isStateless && method == "ping")
        return {};
    throw RpcFailure{isStateless ? 404U : 200U, {unknownMethod, "Method not found: " + clipped(method, 80)}};
}

ToolResult McpProtocol::callTool(const json::value& id, const RpcParams& params, bool isStateless,
                                 const McpRequest& request) {
    try {
        requireCallable(list_, params.name);
    } catch (const Refusal& refusal) {
        throw RpcFailure{200, {invalidParams, refusal.what()}};
    }
    if (!params.arguments.is_object() && !params.arguments.is_null())
        throw RpcFailure{200, {invalidParams, "params.arguments must be an object"}};

    std::unique_lock lock(mutex_);
    const auto entry = inFlight_.emplace(inFlight_.end());
    entry->id = id;
    lock.unlock();
    const ScopeGuard forgetsCall([&] {
        lock.lock();
        inFlight_.erase(entry);
        callEnded_.notify_all();
    });

    // Over HTTP in the revisions before 2026, a lost connection does not cancel a call.
    const bool endsWithClient = isStateless || !request.headers;
    CallControl control{
        [&] { return entry->cancelled || (endsWithClient && isCancelled(request.disconnected)); }};
    std::optional<ProgressSender> progress;
    if (const json::value& token = params.meta.progressToken.value;
        request.notify && (token.is_string() || token.is_number())) {
        progress.emplace(token, [&](const std::string& notification) {
            if (!entry->cancelled)
                request.notify(notification);
        });
        control.onProgress = std::bind_front(&ProgressSender::report, &*progress);
    }
    const auto callFull = [&](const std::string& name, const json::object& arguments) {
        if (request.beforeCall)
            request.beforeCall(control);
        awaitCancelledCallsBefore(entry);
        if (request.beforeCall && control.cancelled())
            return errorResult(Reason::Cancelled, callerGaveUp().what());
        return callTool_(name, arguments, control);
    };
    const json::object none;
    ToolResult result = callListed(
        list_, params.name, params.arguments.is_object() ? params.arguments.get_object() : none, callFull);
    // A request over HTTP needs some response.
    if (entry->cancelled && !request.headers)
        throw RpcWithdrawn();
    return withinLimit(std::move(result));
}

void McpProtocol::awaitCancelledCallsBefore(std::list<InFlight>::iterator call) {
    constexpr std::chrono::seconds longestUnwinding{2};
    const auto isUnwinding = [](const InFlight& earlier) { return earlier.cancelled.load(); };
    std::unique_lock lock(mutex_);
    callEnded_.wait_for(lock, longestUnwinding,
                        [&] { return std::none_of(inFlight_.begin(), call, isUnwinding); });
}

void McpProtocol::cancel(const json::value& id) {
    const std::lock_guard lock(mutex_);
    // Each client chooses its own ids. If two calls have this one, it is not known which is meant.
    if (std::ranges::count(inFlight_, id, &InFlight::id) == 1)
        std::ranges::find(inFlight_, id, &InFlight::id)->cancelled = true;
}

} // namespace reprise
