#include "cli/runner/host_call.h"

#include "engine/leases/app_lease.h"
#include "engine/mcp/client.h"
#include "engine/mcp/http/client.h"
#include "engine/tools/run_test_arguments.h"
#include "engine/tools/run_test_reply.h"
#include "formats/files/cases.h"
#include "formats/reports/evidence.h"

namespace reprise {

RunResult askHostToRun(const PlannedTest& test, int port, const std::string& token,
                       const Cancelled& cancelled) {
    const ReplayPlan& plan = test.plan;
    const TestHeader& header = test.loaded.test.header;
    RunTestArguments run{.trace = plan.trace,
                         .updatePictures = plan.options.updatePictures,
                         .timeout = plan.limit,
                         .stepTimeout = plan.options.defaultTimeout,
                         .quit = header.isStrict(),
                         .updateExpected = plan.options.updateExpected};
    run.source.path = test.loaded.file;
    if (!header.cases.empty())
        run.caseName = soleCaseOf(header);
    json::object arguments = toJsonObject(run);
    arguments[leaseArgument] = token;
    RunResult result =
        replyAs<TestReply>(postToolCall(port, "run_recorded_test", arguments, cancelled)).resultOfRun();
    if (!header.app.env.empty())
        result.warning = "the app was up already, so the test's 'env' was not set.";
    for (const auto& file : evidence::filesOf(result)) {
        const fs::path own = plan.options.evidence.string() + file.ending;
        std::error_code error;
        fs::create_directories(own.parent_path(), error);
        if (file.isNamed() && fs::copy_file(*file.path, own, fs::copy_options::overwrite_existing, error))
            *file.path = own.string();
    }
    return result;
}

} // namespace reprise
