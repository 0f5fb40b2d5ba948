#include "engine/mcp/client.h"

#include "engine/http/client.h"
#include "formats/refusal.h"
#include "formats/text.h"

namespace reprise {

json::object errorResult(const std::string& type, const std::string& reason, const std::string& message) {
    const std::string text =
        compactJson(json::object{{"errorType", type}, {"reason", reason}, {"message", validUtf8(message)}});
    return {{"content", json::array(1, json::object{{"type", "text"}, {"text", text}})}, {"isError", true}};
}

json::object postToolCall(int port, const std::string& tool, const json::object& arguments,
                          const std::function<bool()>& cancelled) {
    const json::object meta{{mcpVersionKey, newestMcpVersion}, {mcpCapabilitiesKey, json::object()}};
    const json::object message{
        {"jsonrpc", "2.0"},
        {"id", "cli"},
        {"method", "tools/call"},
        {"params", json::object{{"name", tool}, {"arguments", arguments}, {"_meta", meta}}}};
    const HttpResponse response = fetch(port, {"POST",
                                               "/mcp",
                                               {{"Content-Type", "application/json"},
                                                {"Accept", "application/json, text/event-stream"},
                                                {"MCP-Protocol-Version", newestMcpVersion},
                                                {"Mcp-Method", "tools/call"},
                                                {"Mcp-Name", tool}},
                                               compactJson(message),
                                               cancelled});
    if (response.status == 403 || response.status == 503)
        throw Unreachable("port " + std::to_string(port) + " answered: " +
                          clipped(validUtf8(response.body.substr(0, response.body.find('\n'))), 300));
    if (response.status == 413)
        return errorResult("INPUT_ERROR", "BAD_INPUT", response.body);
    json::object reply;
    try {
        reply = parseJson(response.body).as_object();
    } catch (const std::exception&) {
        throw Unreachable("what listens on port " + std::to_string(port) +
                          " did not answer as Reprise does (HTTP " + std::to_string(response.status) +
                          "). Name the host's --port.");
    }
    if (!reply.contains("result"))
        return errorResult("INPUT_ERROR", "BAD_INPUT", textAt(objectAt(reply, "error"), "message"));
    json::object result = objectAt(reply, "result");
    result.erase("resultType");
    result.erase("_meta");
    return result;
}

json::object dataOf(const json::object& result) {
    const json::array& content = arrayAt(result, "content");
    const std::string text = textAt(content.at(0).as_object(), "text");
    json::object data = text.starts_with('{') ? parseJson(text).as_object() : json::object{{"text", text}};
    if (flagAt(result, "isError"))
        throw Refusal(textAt(data, "reason"), textAt(data, "message"));
    if (content.size() > 1)
        data["png"] = textAt(content[1].as_object(), "data");
    return data;
}

} // namespace reprise
