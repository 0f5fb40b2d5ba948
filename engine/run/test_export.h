#pragma once

#include "engine/run/test_store.h"

namespace reprise {

enum class ExportFormat { Json, Cpp };

/// Writes the recording as a test, and gives the event that says so. Throws Refusal.
events::Exported exportInFormat(ExportFormat format, const Recording& recording, const fs::path& testsFolder,
                                const std::string& name, const std::string& description);

/// What may keep a test of these steps from passing, or from meaning much.
Strings exportWarningsFor(const std::vector<Entry>& entries);

} // namespace reprise
