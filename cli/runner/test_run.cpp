#include "cli/runner/test_run.h"

#include "engine/base/limits.h"
#include "engine/base/scope_guard.h"
#include "engine/leases/app_lease.h"
#include "engine/mcp/client.h"
#include "engine/mcp/http/client.h"

#include "engine/tools/run_test_arguments.h"
#include "formats/base/pattern.h"
#include "formats/base/text.h"
#include "formats/model/owner_name.h"
#include "formats/reports/evidence.h"

#include <cmath>

namespace reprise {
namespace {

RunResult inFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled) {
    TestApp app(test, log, cancelled);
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

RunResult onHost(const PlannedTest& test, int port, const Cancelled& cancelled) {
    const std::string token =
        leaseApp(port, ownerNameFor("reprise test#" + test.name), std::nullopt, longestWaitMs, cancelled);
    const ScopeGuard release([&] { releaseApp(port, token); });
    const ReplayPlan& plan = test.plan;
    json::object arguments = toJsonObject(RunTestArguments{.source = {.path = test.loaded.file},
                                                           .trace = plan.trace,
                                                           .updatePictures = plan.options.updatePictures,
                                                           .timeout = plan.limit,
                                                           .stepTimeout = plan.options.defaultTimeout,
                                                           .quit = test.loaded.test.header.isStrict()});
    arguments[leaseArgument] = token;
    auto result = replyAs<RunResult>(postToolCall(port, "run_recorded_test", arguments, cancelled));
    if (!test.loaded.test.header.app.env.empty())
        result.warning = "the app was up already, so the test's 'env' was not set.";
    for (const auto& file : evidence::filesOf(result)) {
        const fs::path own = plan.options.evidence.string() + file.ending;
        std::error_code error;
        fs::create_directories(own.parent_path(), error);
        if (file.isNamed() && fs::copy_file(*file.path, own, error))
            *file.path = own.string();
    }
    return result;
}

/// Whether the app's own words say that it cannot do without a display.
bool wantsDisplay(const RunResult& failure) {
    static const Pattern complaint(R"(OpenGL|\b(?:GLX|EGL|RHI)\b|platform plugin .offscreen)");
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

TestApp::TestApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled)
    : workspace{fs::current_path(), test.testsFolder, test.plan.options.evidence.parent_path(), {}},
      driver(test.app), secrets(workspace.usersFile()), steps(driver, secrets, test.testsFolder),
      replayer(driver, secrets, steps), runner(log, workspace, secrets, replayer) {
    driver.start({}, cancelled);
    replayer.requireRunnable(test.loaded.test.header, test.loaded.test.entries);
}

StepResult TestApp::reset(const Cancelled& cancelled) {
    return resetApp(driver, steps, {.appIsUnused = !std::exchange(used, true)}, cancelled);
}

RunResult runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled) {
    RunResult result = guarded(test, cancelled, [&] { return inFreshApp(test, log, cancelled); });
    if (!result.passed && test.app.offscreen && wantsDisplay(result))
        result.details.emplace_back("The app ran offscreen, where it may have no OpenGL or no platform "
                                    "plugin. Run the test with --screen xvfb.");
    return result;
}

RunResult runOnHost(const PlannedTest& test, int port, const Cancelled& cancelled) {
    return guarded(test, cancelled, [&] { return onHost(test, port, cancelled); });
}

} // namespace reprise
