#include "engine/tools/covering.h"

#include "engine/base/errors.h"
#include "engine/coverage/run_coverage.h"
#include "engine/log/pruning.h"
#include "formats/steps/step_texts.h"

namespace reprise {
namespace {

/// Keeps the log from getting the same pictures with every test. Thread-safe.
class PicturedControls {
public:
    bool showsNew(const SeenScreen& screen) {
        const std::lock_guard lock(mutex_);
        const std::size_t before = keys_.size();
        for (const SeenControl& control : screen.controls)
            if (control.box)
                keys_.insert(control.key);
        return keys_.size() > before;
    }

private:
    std::mutex mutex_;
    std::set<std::string> keys_;
};

struct CoveredRun {
    RunResult result;
    Coverage coverage;
};

CoveredRun runWithCoverage(PlannedTest test, EventLog& log, PicturedControls& pictured,
                           const Cancelled& cancelled) {
    std::atomic<std::size_t> step = 0;
    std::vector<Change> notes;
    test.app.environment[wire::coverageVariable] = "1";
    test.plan.trace = TraceMode::Off;
    test.plan.afterStep = [&](std::size_t at) {
        step = std::min(at + 1, test.loaded.test.entries.size() - 1);
    };
    TestApp app(test, log);
    const auto note = [&](const wire::Notification& notification) {
        if (const auto* seen = std::get_if<wire::ControlsSeen>(&notification))
            notes.emplace_back(events::ControlsSeen{step, seen->screen});
        else if (const auto* touched = std::get_if<wire::ControlsTouched>(&notification))
            notes.emplace_back(events::ControlsTouched{step, touched->touched});
    };
    CoveredRun run{app.runFromStart(test, cancelled, {.onNotification = note})};
    if (!run.result.recording)
        return run;

    // Only now is every secret of the run known.
    const SecretMask mask = app.secrets.mask();
    for (Change& change : notes) {
        if (auto* seen = std::get_if<events::ControlsSeen>(&change)) {
            for (SeenControl& control : seen->screen.controls)
                control.target = generalised(control.target, app.driver.variables().at("run.dir"));
            mask.apply(*seen);
            if (!pictured.showsNew(seen->screen))
                seen->screen.png.clear();
        } else {
            mask.apply(std::get<events::ControlsTouched>(change));
        }
        log.append(Actor::Runner, *run.result.recording, std::move(change));
    }
    run.coverage = coverageOfRun(log.eventsOf(*run.result.recording), test.name);
    return run;
}

} // namespace

Coverage measureCoverage(const std::vector<PlannedTest>& tests, std::size_t jobs, const Cancelled& cancelled,
                         const OnProgress& onProgress) {
    EventLog log;
    PicturedControls pictured;
    std::vector<std::optional<CoveredRun>> runs(tests.size());
    std::mutex reporting;
    forEachTest(tests, jobs, cancelled, [&](std::size_t at) {
        if (const std::lock_guard lock(reporting); onProgress)
            onProgress("Test " + std::to_string(at + 1) + " of " + std::to_string(tests.size()) + ": " +
                       tests[at].name);
        if (!tests[at].loaded.test.header.skip)
            runs[at] = runWithCoverage(tests[at], log, pictured, cancelled);
    });

    Coverage whole;
    bool lacksApp = true;
    for (std::size_t at = 0; at < tests.size(); ++at) {
        std::optional<CoveredRun>& run = runs[at];
        if (!run)
            continue;
        lacksApp = lacksApp && run->result.reason == Reason::NoApp;
        whole.add(std::move(run->coverage));
        if (!run->result.passed && !(tests[at].loaded.test.header.knownFailure && run->result.step))
            whole.failures.push_back(
                {tests[at].name,
                 (run->result.step ? "step " + std::to_string(*run->result.step) + " failed: " : "") +
                     run->result.message});
    }
    if (lacksApp && !whole.failures.empty())
        throw Unreachable(whole.failures.front().message);
    pruneOldRuns(log);
    return whole;
}

} // namespace reprise
