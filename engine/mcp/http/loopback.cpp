#include "engine/mcp/http/loopback.h"

#include "engine/base/scope_guard.h"
#include "formats/base/refusal.h"
#include "formats/base/text.h"

#include <uriparser/Uri.h>

namespace reprise {
namespace {

/// The host is compared as it is written, so that no other spelling of an address gets through.
bool isLoopbackHost(const std::string& host) {
    return host == loopbackV4 || host == loopbackV6 || host == loopbackName;
}

std::string uriPart(const UriTextRangeA& range) {
    return range.first ? std::string(range.first, range.afterLast) : std::string();
}

} // namespace

std::string loopbackChoices() {
    return std::string(loopbackV4) + " (default), " + loopbackV6 + " or " + loopbackName;
}

void requireLoopback(const std::string& host) {
    if (!isLoopbackHost(host))
        throw badInput(
            std::string("--bind takes ") + loopbackV4 + ", " + loopbackV6 + " or " + loopbackName +
            ", because whoever reaches Reprise can drive the app. From another machine, use an SSH tunnel.");
}

std::optional<LoopbackUrl> parseLoopbackUrl(const std::string& url) {
    UriUriA uri{};
    if (uriParseSingleUriExA(&uri, url.data(), url.data() + url.size(), nullptr) != URI_SUCCESS)
        return std::nullopt;
    const ScopeGuard release([&] { uriFreeUriMembersA(&uri); });

    const bool hasOtherParts = uri.userInfo.first || uri.query.first || uri.fragment.first;
    if (lowered(uriPart(uri.scheme)) != "http" || !isLoopbackHost(lowered(uriPart(uri.hostText))) ||
        hasOtherParts)
        return std::nullopt;
    LoopbackUrl parsed{uriPart(uri.portText)};
    for (const UriPathSegmentA* segment = uri.pathHead; segment; segment = segment->next)
        parsed.path.append("/").append(uriPart(segment->text));
    return parsed;
}

std::string originOf(const std::string& address, int port) {
    return httpPrefix + (address == loopbackV6 ? "[" + address + "]" : address) + ":" + std::to_string(port);
}

} // namespace reprise
