#pragma once

#include "engine/run/test_store.h"
#include "formats/model/export_format.h"

namespace reprise {

/// The language that is asked for, or else the one whose extension the name has, or else JSON.
inline ExportFormat exportFormatFor(std::string_view name, ExportFormat asked = ExportFormat::Json) {
    if (asked != ExportFormat::Json)
        return asked;
    if (name.ends_with(pythonExtension))
        return ExportFormat::Python;
    return name.ends_with(cppExtension) ? ExportFormat::Cpp : ExportFormat::Json;
}

/// Writes the recording as a test, and gives the event that says so. Throws Refusal.
events::Exported exportInFormat(ExportFormat format, const Recording& recording, const fs::path& testsFolder,
                                const std::string& name, const std::string& description);

/// What may keep a test of these steps from passing, or from meaning much.
Strings exportWarningsFor(const std::vector<Entry>& entries);
/// The same, and input that went out but is not among the steps.
Strings exportWarningsFor(const Recording& recording);

} // namespace reprise
