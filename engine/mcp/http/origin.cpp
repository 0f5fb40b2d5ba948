#include "engine/mcp/http/origin.h"

#include "engine/mcp/http/loopback.h"

namespace reprise {
namespace {

/// The port, which may be empty, if the whole URL is an origin on loopback.
std::optional<std::string> loopbackPort(const std::string& url) {
    const auto parsed = parseLoopbackUrl(url);
    return parsed && parsed->path.empty() ? std::optional(parsed->port) : std::nullopt;
}

} // namespace

bool isFromForeignPage(const HttpRequest& request) {
    const auto port = loopbackPort(httpPrefix + request.header("host").value_or(""));
    const auto origin = request.header("origin");
    return !port || (origin && loopbackPort(*origin) != port);
}

} // namespace reprise
