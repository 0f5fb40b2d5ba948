#include "cli/runner/test_run.h"

#include "cli/app/app_driver.h"
#include "engine/http/client.h"
#include "engine/session.h"

namespace reprise {
namespace {

json::object run(const PlannedTest& test, EventLog& log, const Cancelled& cancelled) {
    AppDriver driver(test.app);
    Session session(
        driver, log,
        {fs::current_path(), fs::absolute(test.file).parent_path(), test.evidence.parent_path(), {}});
    session.replayer.requireRunnable(test.loaded.test.header, test.loaded.test.entries);
    driver.start({}, cancelled);
    json::object result = session.runTest({"runner", cancelled}, test.loaded, {.evidence = test.evidence});
    if (!flagAt(result, "passed"))
        return result;
    json::object exit = driver.current()->quit();
    if (exit.contains("output"))
        exit["output"] = session.secrets.redact(textAt(exit, "output"));
    log.append("runner", numberAt(result, "recording"), events::Noted{"exit", {{"result", exit}}});
    mergeInto(result, exit);
    return result;
}

} // namespace

json::object runInFreshApp(const PlannedTest& test, EventLog& log, const Cancelled& cancelled) {
    const auto start = wire::Clock::now();
    // Evidence from an earlier run would be taken for this one's.
    std::error_code ignored;
    for (const char* extension : {".png", ".outline.txt"})
        fs::remove(test.evidence.string() + extension, ignored);
    json::object result;
    try {
        result = run(test, log, cancelled);
    } catch (const Unreachable& error) {
        result = wire::failure("NO_APP", error.what());
    } catch (const Refusal& refusal) {
        result = wire::failure(refusal.reason(), refusal.what());
    } catch (const std::exception& error) {
        result = wire::failure("INTERNAL", error.what());
    }
    result["ms"] = std::llround(millisecondsSince(start));
    return result;
}

} // namespace reprise
