#pragma once

#include "formats/reports/report.h"

#include <filesystem>

namespace reprise {

/// What the CI that reads a JUnit file needs of it.
struct JUnitReader {
    /// Where the relative paths of the outcomes start.
    std::filesystem::path currentFolder;
    /// The checkout. Paths inside it are written relative to it.
    std::filesystem::path root;
    /// Jenkins' schemas have no `file` attribute, and its xUnit plugin refuses a report with one.
    bool takesFile = true;
};

std::string writeJUnit(const std::vector<TestOutcome>& outcomes, const JUnitReader& reader = {});

} // namespace reprise
