#pragma once

#include "cli/base/interrupts.h"
#include "engine/tools/test_app.h"
#include "formats/reports/report.h"

#include <iosfwd>

namespace reprise {

/// Runs tests one at a time, and holds the app of one that fails open for a look around.
class FailureHold {
public:
    /// It listens on `port`, or on a free one if that is taken.
    FailureHold(const ProjectConfig& project, int port, const Interrupts& interrupts, std::ostream& out)
        : project_(project), port_(port), interrupts_(interrupts), out_(out) {}

    RunResult run(const PlannedTest& test, EventLog& log);
    /// Serves the app of the test that has just run, until an interrupt or the app's end. Call it on the
    /// main thread, which the palette needs.
    void holdIfFailed(const PlannedTest& test, const TestOutcome& outcome);
    bool hasHeld() const { return hasHeld_; }

private:
    void serve(TestApp& app, const PlannedTest& test);

    const ProjectConfig& project_;
    const int port_;
    const Interrupts& interrupts_;
    std::ostream& out_;
    std::unique_ptr<TestApp> app_;
    bool hasHeld_ = false;
};

} // namespace reprise
