#pragma once

#include "formats/reports/report.h"

namespace reprise {

/// What `run_recorded_test` tells of a test or of one case. As for a suite, a skipped test and a known
/// failure count as passed, and `status` tells them from a pass.
struct TestReply {
    RunResult result;
    TestStatus status = TestStatus::Failed;
    std::string skip;
    std::string knownFailure;

    static void fields(auto& self, auto& field) {
        field("passed", self.result.passed);
        field("status", self.status);
        field("skip", self.skip, unlessEmpty);
        field("knownFailure", self.knownFailure, unlessEmpty);
        field(flattened, self.result);
    }

    /// With a known failure as the failure that it was.
    RunResult resultOfRun() const;
};

struct RunTestReply {
    /// Of several cases, the first that failed, if any did.
    TestReply whole;
    std::vector<TestReply> cases;

    static void fields(auto& self, auto& field) {
        field(flattened, self.whole);
        field("cases", self.cases, unlessEmpty);
    }
};

/// There is at least one outcome. `name` is that of the whole test.
RunTestReply replyFor(const std::vector<TestOutcome>& outcomes, const std::string& name);

} // namespace reprise
