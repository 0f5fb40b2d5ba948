#pragma once

#include "formats/json.h"

namespace reprise {

/// The outcome of one test file.
struct TestOutcome {
    std::string name;
    std::string file;
    /// Of the last try, as `run_recorded_test` returns it. Empty if the test did not run.
    json::object result;
    /// The tries that failed before it.
    std::vector<json::object> earlier;

    /// "passed", "failed", "flaky" or "skipped".
    std::string status() const;
};

/// What `reprise test` has found, as results.json holds it.
struct SuiteReport {
    std::vector<TestOutcome> outcomes;
    std::int64_t shard = 1;
    std::int64_t shards = 1;
    /// A digest of the tests that were shared out, which all shards of a run have alike.
    std::string selection;
};

/// A failed result for a person: step, cause, expected, actual, evidence and the app's output.
std::string describeFailure(const json::object& result);
/// "3 passed, 1 failed, 1 flaky".
std::string summaryOf(const std::vector<TestOutcome>& outcomes);

std::string writeJUnit(const std::vector<TestOutcome>& outcomes);
json::object encodeReport(const SuiteReport& report);
/// Throws Refusal.
SuiteReport decodeReport(std::string_view bytes, const std::string& fileName);

} // namespace reprise
