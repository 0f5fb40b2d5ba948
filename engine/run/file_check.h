#pragma once

#include "engine/run/driver.h"

namespace reprise {

/// Retries a check of a file until it holds or the time is up, and gives a step's result.
/// Refuses a file that is outside `runDir`, or is `secretsFile`.
json::object checkFile(const json::object& check, const fs::path& runDir, const fs::path& secretsFile,
                       std::chrono::milliseconds timeout, const Cancelled& cancelled);

} // namespace reprise
