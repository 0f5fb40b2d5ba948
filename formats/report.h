#pragma once

#include "formats/json.h"

namespace reprise {

/// The outcome of one run of one test file. `result` is what `run_recorded_test` returns.
struct TestOutcome {
    std::string name;
    std::string file;
    json::object result;
};

/// A failed result for a person: step, cause, expected, actual, picture, outline and the app's output.
std::string describeFailure(const json::object& result);

std::string writeJUnit(const std::vector<TestOutcome>& outcomes);

} // namespace reprise
