#pragma once

#include "engine/tools/test_app.h"
#include "formats/reports/build_comparison.h"

namespace reprise {

inline constexpr const char* comparisonPageName = "compare.html";

struct CompareSettings {
    /// Their relative paths start at the current folder. If either ends in a program that is called like a
    /// test's own, both get that test's arguments.
    Words oldCommand;
    Words newCommand;
    /// Where the page goes.
    fs::path outFolder;
    std::size_t jobs = 1;
    /// Regular expressions for texts that are meant to differ, such as a version.
    Strings ignored;
    bool comparesTime = true;
    Cancelled cancelled;
    /// These two may be empty. They are called from several threads, but never at once.
    OnProgress onProgress;
    std::function<void(const ComparedTest&)> onCompared;
};

/// Replays the tests on both builds, and writes the page. The runs go
/// into a log of their own, because they would be taken for the tests' results and push older runs out.
/// Throws Refusal for an empty command or a bad pattern.
BuildComparison compareBuilds(const std::vector<PlannedTest>& tests, const CompareSettings& settings);

} // namespace reprise
