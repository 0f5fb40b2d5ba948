#include "engine/mcp/http/origin.h"

#include "engine/base/scope_guard.h"
#include "formats/base/text.h"

#include <uriparser/Uri.h>

namespace reprise {
namespace {

std::string uriPart(const UriTextRangeA& range) {
    return range.first ? std::string(range.first, range.afterLast) : std::string();
}

/// The port, which may be empty, if the whole URL is an origin on loopback. The host is compared as it is
/// written, so that no other spelling of an address gets through.
std::optional<std::string> loopbackPort(const std::string& url) {
    UriUriA uri{};
    if (uriParseSingleUriExA(&uri, url.data(), url.data() + url.size(), nullptr) != URI_SUCCESS)
        return std::nullopt;
    const ScopeGuard release([&] { uriFreeUriMembersA(&uri); });

    const std::string host = lowered(uriPart(uri.hostText));
    const bool isLoopback = host == "127.0.0.1" || host == "localhost" || host == "::1";
    const bool isOnlyOrigin = !uri.userInfo.first && !uri.pathHead && !uri.query.first && !uri.fragment.first;
    if (lowered(uriPart(uri.scheme)) != "http" || !isLoopback || !isOnlyOrigin)
        return std::nullopt;
    return uriPart(uri.portText);
}

} // namespace

bool isFromForeignPage(const HttpRequest& request) {
    const auto port = loopbackPort("http://" + request.header("host").value_or(""));
    const auto origin = request.header("origin");
    return !port || (origin && loopbackPort(*origin) != port);
}

} // namespace reprise
