#include "cli/runner/test_run.h"

#include "engine/http/client.h"
#include "engine/mcp/client.h"
#include "engine/tools/tool.h"
#include "engine/trace/trace.h"
#include "formats/text.h"
#include "formats/wire.h"

#include <cmath>

namespace reprise {
namespace {

json::object inFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled) {
    TestApp app(test, log, cancelled);
    if (json::object reset = app.reset(cancelled); !flagAt(reset, "passed"))
        return reset;
    json::object result = app.session.runTest({"runner", cancelled}, test.loaded, test.plan);
    if (const std::string failed = app.session.steps.vocabulary.failedPlugins(); !failed.empty())
        result["warning"] = "the plugin" + failed;
    if (!flagAt(result, "passed"))
        return result;
    json::object exit = app.driver.current()->quit();
    app.session.secrets.redactResult(exit);
    log.append("runner", numberAt(result, "recording"), events::Noted{"exit", {{"result", exit}}});
    mergeInto(result, exit);
    if (!flagAt(exit, "passed") && test.plan.trace != Trace::Off)
        addTrace(result, log.eventsOf(numberAt(result, "recording")), test.plan.manner.evidence);
    return result;
}

json::object onHost(const PlannedTest& test, int port, const Cancelled& cancelled) {
    const json::object lease = dataOf(postToolCall(
        port, "session",
        {{"op", "lease"}, {"owner", clipped("reprise test#" + test.name, 80)}, {"waitMs", longestWaitMs}},
        cancelled));
    const Turns::Scope release([&] {
        try {
            postToolCall(port, "session", {{"op", "release"}, {"token", textAt(lease, "token")}}, {});
        } catch (const Unreachable&) {
            // The lease has gone with its host.
        }
    });
    const ReplayPlan& plan = test.plan;
    json::object result = dataOf(postToolCall(port, "run_recorded_test",
                                              {{"path", test.loaded.file},
                                               {"trace", plan.trace == Trace::On    ? "on"
                                                         : plan.trace == Trace::Off ? "off"
                                                                                    : "on-failure"},
                                               {"updatePictures", plan.manner.updatePictures},
                                               {"timeout", plan.limit.count()},
                                               {"stepTimeout", plan.manner.patience.count()},
                                               {"_lease", textAt(lease, "token")}},
                                              cancelled));
    if (objectAt(test.loaded.test.header, "app").contains("env"))
        result["warning"] = "the app was up already, so the test's 'env' was not set.";
    for (const auto& [key, ending] : evidenceKinds()) {
        const fs::path own = plan.manner.evidence.string() + ending;
        std::error_code error;
        fs::create_directories(own.parent_path(), error);
        if (textAt(result, key).ends_with(ending) && fs::copy_file(textAt(result, key), own, error))
            result[key] = own.string();
    }
    return result;
}

json::object guarded(const PlannedTest& test, const Cancelled& cancelled,
                     const std::function<json::object()>& run) {
    const auto start = wire::Clock::now();
    // Evidence from an earlier run would be taken for this one's.
    std::error_code ignored;
    for (const auto& kind : evidenceKinds())
        fs::remove(test.plan.manner.evidence.string() + kind.second, ignored);
    json::object result;
    try {
        result = run();
    } catch (const Unreachable& error) {
        result = wire::failure(cancelled() ? "CANCELLED" : "NO_APP", error.what());
    } catch (const Refusal& refusal) {
        result = wire::failure(refusal.reason(), refusal.what());
    } catch (const std::exception& error) {
        result = wire::failure("INTERNAL", error.what());
    }
    result["ms"] = std::llround(millisecondsSince(start));
    return result;
}

} // namespace

TestApp::TestApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled)
    : driver(test.app),
      session(driver, log,
              {fs::current_path(), test.testsFolder, test.plan.manner.evidence.parent_path(), {}}) {
    driver.start({}, cancelled);
    session.replayer.requireRunnable(test.loaded.test.header, test.loaded.test.entries);
}

json::object TestApp::reset(const Cancelled& cancelled) {
    if (std::exchange(used, true))
        driver.restart({});
    session.steps.values.startRun(true);
    return session.resetPlugins(cancelled);
}

json::object runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled) {
    return guarded(test, cancelled, [&] { return inFreshApp(test, log, cancelled); });
}

json::object runOnHost(const PlannedTest& test, int port, const Cancelled& cancelled) {
    return guarded(test, cancelled, [&] { return onHost(test, port, cancelled); });
}

const std::vector<std::pair<const char*, const char*>>& evidenceKinds() {
    static const std::vector<std::pair<const char*, const char*>> kinds{{"picture", ".png"},
                                                                        {"outline", ".outline.txt"},
                                                                        {"trace", ".html"},
                                                                        {"actual", ".actual.png"},
                                                                        {"difference", ".difference.png"}};
    return kinds;
}

} // namespace reprise
