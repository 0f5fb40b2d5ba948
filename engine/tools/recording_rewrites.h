#pragma once

#include "engine/session.h"

namespace reprise {

/// `define`, `unlink` and `unique` of the `recording` tool. It gives what to add to the result.
json::object rewriteRecording(Session& session, const Caller& caller, const json::object& arguments);
/// `repair` of that tool. `reset` gives a result.
json::object repairRecording(Session& session, const Caller& caller, const json::object& arguments,
                             const std::function<json::object()>& reset);

} // namespace reprise
