#pragma once

#include "formats/codec/model_json.h"

namespace reprise {

BOOST_DEFINE_ENUM_CLASS(ContentType, Text, Image)

struct ContentBlock {
    ContentType type = ContentType::Text;
    std::optional<std::string> text;
    std::string mimeType;
    /// Base64.
    std::string data;

    static void fields(auto& self, auto& field) {
        field("type", self.type);
        field("text", self.text);
        field("mimeType", self.mimeType, unlessEmpty);
        field("data", self.data, unlessEmpty);
    }
};

/// The result of `tools/call`: one text, and after it perhaps a picture.
struct ToolResult {
    std::vector<ContentBlock> content;
    bool isError = false;

    static void fields(auto& self, auto& field) {
        field("content", self.content);
        field("isError", self.isError);
    }

    /// JSON, or a snapshot's outline.
    std::string text() const { return content.empty() ? "" : content.front().text.value_or(""); }
    /// Base64. Empty if there is no picture.
    std::string png() const { return content.size() > 1 ? content[1].data : ""; }
};

ToolResult successResult(std::string text, const std::string& png = {});
ToolResult errorResult(Reason reason, const std::string& message);

/// The JSON in a result. An outline becomes {"text": …}, and a picture is added as "png".
/// Throws the Refusal that an error result tells of.
json::object dataOf(const ToolResult& result);

/// How the call went, by any tool's reply. A reply that has no verdict, such as a read's, has passed.
RunResult verdictIn(const json::value& reply);

template <class Reply>
Reply replyAs(const ToolResult& result) {
    return fromJson<Reply>(dataOf(result));
}

} // namespace reprise
