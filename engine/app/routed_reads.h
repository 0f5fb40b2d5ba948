#pragma once

#include "engine/app/driven_process.h"

namespace reprise {

/// Any request but a step, in an app of several processes. It goes to the process that has its subject, or to
/// all, whose readings are then joined.
AppResponse routeRequest(const ProcessSource& source, const wire::Request& request,
                         const Cancelled& cancelled);

} // namespace reprise
