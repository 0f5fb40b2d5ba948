#pragma once

#include "engine/run/test_store.h"

namespace reprise {

enum class ExportFormat { Json, Cpp };

/// C++ if that is asked for, or if the name has its extension.
inline ExportFormat exportFormatFor(std::string_view name, bool asCpp = false) {
    return asCpp || name.ends_with(cppExtension) ? ExportFormat::Cpp : ExportFormat::Json;
}

/// Writes the recording as a test, and gives the event that says so. Throws Refusal.
events::Exported exportInFormat(ExportFormat format, const Recording& recording, const fs::path& testsFolder,
                                const std::string& name, const std::string& description);

/// What may keep a test of these steps from passing, or from meaning much.
Strings exportWarningsFor(const std::vector<Entry>& entries);
/// The same, and input that went out but is not among the steps.
Strings exportWarningsFor(const Recording& recording);

} // namespace reprise
