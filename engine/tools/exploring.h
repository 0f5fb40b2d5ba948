#pragma once

#include "engine/explore/walker.h"
#include "engine/tools/test_app.h"

namespace reprise {

struct ExploreRequest {
    ExploreSettings settings;
    /// Walks begin at the end of each, and in each of their apps as it starts. One may have no steps.
    std::vector<PlannedTest> tests;
    /// What the command line has said about the app, which the findings must repeat.
    AppConfig chosenApp;
    fs::path outFolder;
    /// What the caller has to warn of.
    Strings warnings;
    Cancelled cancelled;
    OnProgress onProgress;
};

/// Explores, and writes the findings as tests, and the report. Throws as `explore` does, or Refusal.
Exploration exploreAndReport(ExploreRequest request);

} // namespace reprise
