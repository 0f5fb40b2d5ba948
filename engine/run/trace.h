#pragma once

#include "engine/log/journal.h"
#include "engine/run/secret_mask.h"

#include <span>

namespace reprise {

/// The last run or replay in a recording's events, as one HTML page. Throws Refusal if there was none.
std::string traceOf(std::span<const Event> events);

/// Writes that page for a test's run as `stem.html`, and names it in the result. A trace that cannot be
/// written fails no test. Only the run itself has told which of the test's plain texts went into a password
/// field, so its steps get the mask.
void addTrace(RunResult& result, const Journal& run, const SecretMask& mask, const fs::path& stem);

} // namespace reprise
