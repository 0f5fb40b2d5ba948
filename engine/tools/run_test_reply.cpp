#include "engine/tools/run_test_reply.h"

#include "formats/base/text.h"

#include <algorithm>

namespace reprise {
namespace {

TestReply replyForOne(const TestOutcome& outcome) {
    TestReply reply{outcome.result.value_or(RunResult()), outcome.status(), outcome.skip,
                    outcome.knownFailure};
    reply.result.name = outcome.name;
    reply.result.passed = reply.status != TestStatus::Failed && !outcome.wasNotReached();
    // The palette and the client libraries show warnings, and know no status.
    Strings& warnings = reply.result.warnings;
    if (!outcome.skip.empty())
        warnings.push_back("the test was not run, because it has 'skip': " + outcome.skip);
    else if (reply.status == TestStatus::KnownFailure)
        warnings.insert(warnings.begin(), "the test failed, which is known: " + outcome.knownFailure);
    else if (outcome.wasNotReached())
        reply.result.fail(Reason::Cancelled, "the run was stopped before this case");
    return reply;
}

/// For cases of which none failed.
TestReply sumOfCases(const std::vector<TestReply>& cases, const std::string& name) {
    // They are all passed, all skipped or all known failures.
    TestReply sum{{}, cases.front().status, cases.front().skip, cases.front().knownFailure};
    sum.result.name = name;
    for (const TestReply& each : cases) {
        sum.result.steps = sum.result.steps.value_or(0) + each.result.steps.value_or(0);
        sum.result.ms = sum.result.ms.value_or(0) + each.result.ms.value_or(0);
        for (const std::string& warning : each.result.warnings)
            if (std::ranges::count(sum.result.warnings, warning) == 0)
                sum.result.warnings.push_back(warning);
    }
    return sum;
}

} // namespace

RunResult TestReply::resultOfRun() const {
    RunResult run = result;
    if (status == TestStatus::Skipped)
        run.fail(Reason::Conflict, "the test was not run, because it has since been given 'skip'");
    if (status == TestStatus::KnownFailure && !run.warnings.empty())
        run.warnings.erase(run.warnings.begin());
    run.passed = run.passed && status != TestStatus::KnownFailure;
    return run;
}

RunTestReply replyFor(const std::vector<TestOutcome>& outcomes, const std::string& name) {
    if (outcomes.size() == 1)
        return {replyForOne(outcomes.front())};
    RunTestReply reply;
    std::ranges::transform(outcomes, std::back_inserter(reply.cases), replyForOne);
    const auto failed =
        std::ranges::find_if(reply.cases, [](const TestReply& each) { return !each.result.passed; });
    if (failed == reply.cases.end()) {
        reply.whole = sumOfCases(reply.cases, name);
    } else {
        reply.whole = *failed;
        reply.whole.result.message.insert(
            0, "in the case " + inQuotes(outcomes[failed - reply.cases.begin()].caseName) + ", ");
    }
    // A table of failing cases must not flood the caller. Each trace has the output.
    for (TestReply& each : reply.cases)
        each.result.output.reset();
    return reply;
}

} // namespace reprise
