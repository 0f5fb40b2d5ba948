#pragma once

#include "engine/run/secrets.h"
#include "formats/event.h"

namespace reprise {

struct Recording;

/// The revision that the caller last saw, if it gave one.
std::optional<std::int64_t> revisionIn(const json::object& arguments);

/// The event for an `insert`, `edit`, `delete`, `move`, `group` or `undo` of the `recording` tool.
Change editFor(const json::object& arguments, const Recording& recording, const std::string& actor,
               Secrets& secrets);

} // namespace reprise
