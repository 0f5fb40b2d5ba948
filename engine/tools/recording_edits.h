#pragma once

#include "engine/run/secrets.h"
#include "formats/event.h"

namespace reprise {

struct Recording;

/// The event for an `insert`, `edit`, `delete`, `move`, `group` or `undo` of the `recording` tool.
Change editFor(const json::object& arguments, const Recording& recording, const std::string& actor,
               Secrets& secrets);

} // namespace reprise
