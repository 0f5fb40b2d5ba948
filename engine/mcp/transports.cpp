#include "engine/mcp/transports.h"

#include "engine/mcp/client.h"
#include "engine/tools/tool.h"
#include "formats/base/text.h"

namespace reprise {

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
    const bool takesStream =
        lowered(request.header("accept").value_or("")).find(eventStreamType) != std::string::npos;
    McpResponse reply = protocol.handle(
        {request.body, headers, request.disconnected, takesStream ? request.sendEvent : nullptr});
    HttpResponse response{reply.status, std::move(reply.body), {}};
    if (!response.body.empty())
        response.headers["Content-Type"] = "application/json";
    return response;
}

ToolResult callHost(int port, const std::string& tool, const json::object& arguments,
                    const Cancelled& cancelled, const OnProgress& onProgress) try {
    return postToolCall(port, tool, arguments, cancelled, onProgress);
} catch (const NoHost&) {
    if (toolNamed(tool).needsHost)
        throw;
    return callWithoutHost(tool, arguments, cancelled);
}

} // namespace reprise
