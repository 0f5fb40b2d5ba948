#include "engine/mcp/http/loopback.h"
#include "engine/mcp/http/origin.h"
#include "engine/mcp/protocol.h"
#include "formats/codec/json.h"
#include "tests/fuzz/fuzz.h"

using namespace reprise;

/// The input is a client's message, and also the headers that say where it comes from.
void fuzz(std::string_view input) {
    const std::string header(input);
    parseLoopbackUrl(header);
    isFromForeignPage({.headers = {{"host", header}}});
    isFromForeignPage({.headers = {{"host", "localhost"}, {"origin", header}}});

    McpProtocol protocol([](const auto&...) { return successResult("{}"); });
    for (const auto& headers : {std::optional<McpRequest::Headers>(), std::optional(McpRequest::Headers())})
        mustNotRefuse([&] {
            if (const McpResponse response = protocol.handle({.body = input, .headers = headers});
                !response.body.empty())
                parseJson(response.body);
        });
}
