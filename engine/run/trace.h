#pragma once

#include "engine/os/files.h"
#include "engine/run/secret_mask.h"
#include "formats/files/event.h"

#include <span>

namespace reprise {

/// The last run or replay in a recording's events, as one HTML page. Throws Refusal if there was none.
std::string traceOf(std::span<const Event> events);

/// For a trace. Only the run itself has told which of the test's plain texts went into a password field.
std::vector<Event> withStepsMasked(std::vector<Event> history, const SecretMask& mask);

/// Writes that page as `stem.html`, and names it in the result. A trace that cannot be written fails no test.
void addTrace(RunResult& result, std::span<const Event> events, const fs::path& stem);

} // namespace reprise
