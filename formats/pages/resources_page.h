#pragma once

#include "formats/json.h"

/// Both take the `resources` of `list_resources`.
namespace reprise {

std::string resourcesAsText(const json::array& resources);
/// A page with no script, which reloads itself.
std::string resourcesAsHtml(const json::array& resources);

/// "since 09:30:12, until 10:00:12", or "waiting since 09:31:00".
std::string describeTerm(const json::object& claim);
/// "free", "1 of 2 held", "held, 3 waiting".
std::string describeUse(const json::object& resource);

} // namespace reprise
