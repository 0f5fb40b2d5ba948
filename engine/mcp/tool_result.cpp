#include "engine/mcp/tool_result.h"

#include "formats/base/text.h"

namespace reprise {
namespace {

/// The text of an error result.
struct ToolError {
    std::string errorType;
    Reason reason = Reason::Internal;
    std::string message;

    static void fields(auto& self, auto& field) {
        field("errorType", self.errorType);
        field("reason", self.reason);
        field("message", self.message);
    }
};

struct OptionalVerdict {
    std::optional<bool> passed;

    static void fields(auto& self, auto& field) { field("passed", self.passed); }
};

} // namespace

ToolResult successResult(std::string text, const std::string& png) {
    ToolResult result;
    result.content.push_back({.text = std::move(text)});
    if (!png.empty())
        result.content.push_back({.type = ContentType::Image, .mimeType = "image/png", .data = png});
    return result;
}

ToolResult errorResult(Reason reason, const std::string& message) {
    const bool isHostsFault = reason == Reason::Storage || reason == Reason::Internal ||
                              reason == Reason::NoHost || reason == Reason::NoApp;
    const ToolError error{isHostsFault ? "HOST_ERROR" : "INPUT_ERROR", reason, validUtf8(message)};
    return {{{.text = compactJson(toJsonValue(error))}}, true};
}

json::object dataOf(const ToolResult& result) {
    const std::string text = result.text();
    if (result.isError) {
        const auto error = fromJson<ToolError>(parseJson(text));
        throw Refusal(error.reason, error.message);
    }
    json::value data = text.starts_with('{') ? parseJson(text) : taggedWith("text", json::value(text));
    if (const std::string png = result.png(); !png.empty())
        data.as_object()["png"] = png;
    return std::move(data.as_object());
}

RunResult verdictIn(const json::value& reply) {
    return fromJson<OptionalVerdict>(reply).passed.has_value() ? fromJson<RunResult>(reply) : RunResult();
}

} // namespace reprise
