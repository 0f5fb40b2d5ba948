#pragma once

#include "engine/base/cancellation.h"
#include "engine/os/files.h"
#include "formats/model/check.h"
#include "formats/model/result.h"

namespace reprise {

/// Retries a check of a file until it holds or the time is up. Refuses a file that is outside `runDir`, or is
/// `secretsFile`.
StepResult checkFile(const Check& check, const fs::path& runDir, const fs::path& secretsFile,
                     std::chrono::milliseconds timeout, const Cancelled& cancelled);

} // namespace reprise
