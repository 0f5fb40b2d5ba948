#pragma once

#include "formats/model/resource_info.h"

namespace reprise {

std::string resourcesAsText(const std::vector<ResourceInfo>& resources);
/// A page with no script, which reloads itself.
std::string resourcesAsHtml(const std::vector<ResourceInfo>& resources);

/// "since 09:30:12, until 10:00:12", or "waiting since 09:31:00".
std::string describeTerm(const ClaimInfo& claim);
/// "free", "1 of 2 held", "held, 3 waiting".
std::string describeUse(const ResourceInfo& resource);

} // namespace reprise
