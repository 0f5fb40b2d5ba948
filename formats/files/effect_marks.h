#pragma once

#include "formats/files/entry.h"

namespace reprise {

/// Adds the marks of each step's effects to its fingerprints. A run in CI has no log, so the file itself must
/// tell a repair what each step did.
void addEffectMarks(std::span<Entry> entries);

} // namespace reprise
