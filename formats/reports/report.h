#pragma once

#include "formats/model/result.h"
#include "formats/model/step_place.h"

namespace reprise {

struct TestHeader;

BOOST_DEFINE_ENUM_CLASS(TestStatus, Passed, Failed, Flaky, Skipped, KnownFailure)

/// The outcome of one test, or of one of its cases.
struct TestOutcome {
    std::string name;
    std::string file;
    /// Of the last try. Nothing if the test did not run.
    std::optional<RunResult> result;
    /// The tries that failed before it.
    std::vector<RunResult> earlier;
    /// Empty for a test with no cases.
    std::string caseName;
    /// The reasons that the test gives in these fields, or empty.
    std::string skip;
    std::string knownFailure;

    /// Keeps the result of a try. For a known failure, a pass becomes a failure.
    void setResult(RunResult ofTry);

    TestStatus status() const;
    /// It has no `skip`, and yet did not run, because the suite was stopped.
    bool wasNotReached() const { return !result && skip.empty(); }
    /// The try that a person wants to see: for a flaky test, the last one that failed. Null if it did not
    /// run.
    const RunResult* tryToShow() const;
    std::int64_t milliseconds() const;
};

/// What `reprise test` has found, as results.json holds it.
struct SuiteReport {
    std::vector<TestOutcome> outcomes;
    std::int64_t shard = 1;
    std::int64_t shards = 1;
    /// A digest of the tests that were shared out, which all shards of a run have alike.
    std::string selection;
};

/// Of a test that has not run yet. Its header has at most one case.
TestOutcome outcomeFor(const TestHeader& header, const std::string& name, const std::string& file);

std::int64_t countOf(const std::vector<TestOutcome>& outcomes, TestStatus status);
/// A failed result for a person: step, cause, expected, actual, evidence and the app's output.
std::string describeFailure(const RunResult& result);
/// Two parts of that: the reason up to what was expected and found, and the files with the app's output.
std::string describeCause(const StepResult& result);
std::string describeEvidence(const RunResult& result);
/// The whole with every line indented.
std::string describeFailureIndented(const RunResult& result);
/// A line for each of the result's warnings and notes, which a pass has too.
std::string describeRemarks(const RunResult& result);
/// What its services and its `before` and `after` commands have printed.
std::string describeCommandOutput(const RunResult& result);
/// With two spaces before each line, and a newline after the last.
std::string indentedLines(std::string text);
/// "3 passed, 1 failed, 1 flaky".
std::string summaryOf(const std::vector<TestOutcome>& outcomes);
/// Such as "NOT_FOUND". Empty for a result that passed.
std::string reasonNameOf(const StepResult& result);

/// How a step's action, or one of its checks, went by the step's result. The action comes first and then the
/// checks, and whatever follows a failure is skipped.
TestStatus verdictAt(const StepPlace& place, const StepResult& result);

} // namespace reprise
