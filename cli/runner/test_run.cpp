#include "cli/runner/test_run.h"

#include "cli/runner/host_call.h"
#include "engine/base/limits.h"
#include "engine/base/scope_guard.h"
#include "engine/mcp/client.h"
#include "engine/mcp/http/client.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/model/owner_name.h"
#include "formats/reports/evidence.h"

#include <cmath>

namespace reprise {
namespace {

RunResult startAndRun(TestApp& app, const PlannedTest& test, const Cancelled& cancelled) {
    app.start(test, cancelled);
    if (StepResult reset = app.reset(cancelled); !reset.passed)
        return reset;
    RunResult result =
        app.runner.run({Actor::Runner, cancelled}, test.loaded, test.plan, AppAfterTest::Quits);
    if (const std::string failed = app.steps.vocabulary().failedPlugins(); !failed.empty())
        result.warning = "the plugin" + failed;
    result.openedUrls = app.driver.current()->launchConfig().openedUrls();
    app.secrets.mask().apply(result.openedUrls);
    return result;
}

RunResult inFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled,
                     std::unique_ptr<TestApp>* kept) {
    auto app = std::make_unique<TestApp>(test, log);
    RunResult result;
    try {
        result = startAndRun(*app, test, cancelled);
        if (kept && !result.passed && app->driver.appInfo().running) {
            *kept = std::move(app);
            return result;
        }
    } catch (const std::exception& error) {
        result = app->secrets.mask().applied(failureFrom(error, cancelled));
    }
    finishCommands(result, app->driver, app->secrets);
    return result;
}

RunResult onHost(const PlannedTest& test, int port, const Cancelled& cancelled) {
    const std::string token =
        leaseApp(port, ownerNameFor("reprise test#" + test.name), std::nullopt, longestWaitMs, cancelled);
    const ScopeGuard release([&] { releaseApp(port, token); });
    return askHostToRun(test, port, token, cancelled);
}

/// Whether the app's own words say that it cannot do without a display.
bool wantsDisplay(const RunResult& failure) {
    static const Pattern complaint(R"(OpenGL|\b(?:GLX|EGL|RHI)\b)");
    return complaint.find(failure.message + failure.output.value_or("")).has_value();
}

/// Times the run, and turns whatever it throws into a failure.
RunResult guarded(const PlannedTest& test, const Cancelled& cancelled,
                  const std::function<RunResult()>& run) {
    const auto start = std::chrono::steady_clock::now();
    RunResult result;
    // Evidence from an earlier run would be taken for this one's.
    std::error_code ignored;
    for (const auto& file : evidence::filesOf(result))
        fs::remove(test.plan.options.evidence.string() + file.ending, ignored);
    try {
        result = run();
    } catch (const std::exception& error) {
        result = failureFrom(error, cancelled);
    }
    result.ms = std::round(millisecondsSince(start));
    return result;
}

} // namespace

RunResult runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled,
                        std::unique_ptr<TestApp>* kept) {
    RunResult result = guarded(test, cancelled, [&] { return inFreshApp(test, log, cancelled, kept); });
    if (!result.passed && test.app.offscreen && wantsDisplay(result))
        result.details.emplace_back(
            "The app ran offscreen, where it may have no OpenGL. Run the test with --screen xvfb.");
    return result;
}

RunResult runOnHost(const PlannedTest& test, int port, const Cancelled& cancelled) {
    return guarded(test, cancelled, [&] { return onHost(test, port, cancelled); });
}

} // namespace reprise
