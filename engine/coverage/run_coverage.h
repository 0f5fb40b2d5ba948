#pragma once

#include "formats/files/event.h"
#include "formats/reports/coverage.h"

#include <span>

namespace reprise {

/// What one run of the test with this name has seen and touched, from its events.
Coverage coverageOfRun(std::span<const Event> events, const std::string& test);

} // namespace reprise
