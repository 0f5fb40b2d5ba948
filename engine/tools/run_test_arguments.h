#pragma once

#include "engine/tools/test_source.h"
#include "formats/model/check.h"
#include "formats/model/frame.h"

namespace reprise {

/// The arguments of the `run_recorded_test` tool.
struct RunTestArguments {
    TestSource source;
    std::optional<bool> reset;
    std::optional<TraceMode> trace;
    bool updatePictures = false;
    /// For the whole test. 0 leaves that to the test.
    std::chrono::milliseconds timeout{0};
    std::optional<std::chrono::milliseconds> stepTimeout;
    bool quit = false;
    std::optional<std::string> caseName;
    bool updateExpected = false;

    static void fields(auto& self, auto& field) {
        field(flattened, self.source);
        field("case", self.caseName, {.about = "Default all"});
        field("reset", self.reset, {.about = "Default true"});
        field("trace", self.trace);
        field("updatePictures", self.updatePictures, unlessEmpty);
        field("updateExpected", self.updateExpected, unlessEmpty);
        field("timeout", self.timeout, unlessEmpty);
        field("stepTimeout", self.stepTimeout, timeoutField);
        field("quit", self.quit, {.about = "Judge the exit too", .optional = true});
    }
};

} // namespace reprise
