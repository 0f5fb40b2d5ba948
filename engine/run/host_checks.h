#pragma once

#include "engine/app/driver.h"

namespace reprise {

/// Makes the checks that the probe cannot: of a file, of the app's output and of the URLs that it has opened.
struct HostChecks {
    const Driver& driver;
    fs::path runDir;
    /// No check may read this file, nor one outside `runDir`.
    fs::path secretsFile;
    Cancelled cancelled;
    /// It is called between two looks. A result that has not passed ends the check.
    std::function<StepResult()> meanwhile;

    /// Retries until the check holds or the time is up. Throws Refusal.
    StepResult run(const Check& check, std::chrono::milliseconds timeout) const;
};

} // namespace reprise
