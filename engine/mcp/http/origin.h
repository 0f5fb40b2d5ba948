#pragma once

#include "engine/mcp/http/server.h"

namespace reprise {

/// Whether a web page of another site has sent this request. A foreign Host header comes from a page that
/// had its own name resolve to this machine, and a foreign Origin header from any other page.
bool isFromForeignPage(const HttpRequest& request);

} // namespace reprise
