#include "engine/tools/test_runner.h"

#include "engine/os/memory.h"
#include "engine/run/trace.h"

namespace reprise {

RunResult TestRunner::run(const Caller& caller, events::Loaded test, ReplayPlan plan, AppAfterTest after) {
    Journal journal(log_, workspace_.recordingStart(RecordingPurpose::Run));
    plan.limit = test.test.header.timeLimit(
        plan.limit, workspace_.project.timeout.value_or(std::chrono::milliseconds(0)));
    plan.options = optionsForTest(std::move(plan.options), test.test.header, test.test.entries);
    journal.append(caller.actor, withoutSecrets(std::move(test), secrets_));
    // Logging a long test takes tens of megabytes for a moment.
    returnFreedMemory();
    plan.asTest = true;

    plan.options.cancelled = caller.cancelled;
    plan.beforeStep = caller.beforeStep;
    plan.onProgress = caller.onProgress;
    RunResult result = replayer_.replay(journal, caller.actor, plan);
    result.recording = journal.read([](const Recording& recording) { return recording.id; });
    if (result.passed && after == AppAfterTest::Quits) {
        AppEnd end = replayer_.quitApp(plan.options);
        addFailure(end.result, secrets_.mask().applied(driver_.finishCommands()));
        result.failOnExit(end.result);
        result.exitJudged = !end.wasForced;
        if (const auto fault = journal.note(caller.actor, events::AppExited{end.result}))
            failAsUnlogged(result, *fault, false);
    } else if (result.passed && plan.options.strictness.strict) {
        result.exitJudged = false;
    }
    result.commandOutput = secrets_.mask().applied(driver_.commandOutput());
    if (plan.wantsTraceOf(result))
        addTrace(result, journal, secrets_.mask(), plan.options.evidence);
    return result;
}

events::Loaded withoutSecrets(events::Loaded test, Secrets& secrets) {
    // Most tests hold no secret, and then go on sharing their steps with the caller.
    const auto rewriteEntries = [&entries = test.test.entries](const std::function<Entry(Entry)>& rewrite) {
        for (std::size_t at = 0; at < entries.size(); ++at)
            if (Entry entry = rewrite(entries[at]); entry != entries[at])
                entries.edit()[at] = std::move(entry);
    };
    rewriteEntries([&](Entry entry) {
        entry.step = secrets.withholdIfPassword(std::move(entry.step), entry.fingerprints);
        return entry;
    });
    for (Handler& handler : test.test.header.handlers)
        for (Step& step : handler.steps)
            step = secrets.withholdIfPassword(std::move(step));
    const SecretNames names = secrets.names();
    test.test.header.handlers = names.named(test.test.header.handlers);
    rewriteEntries([&](Entry entry) { return names.namedEntry(std::move(entry)); });
    return test;
}

void finishCommands(RunResult& result, Driver& driver, const Secrets& secrets) {
    addFailure(result, secrets.mask().applied(driver.finishCommands()));
    result.commandOutput = secrets.mask().applied(driver.commandOutput());
}

StepResult resetPlugins(StepRunner& steps, const Cancelled& cancelled) {
    if (!steps.vocabulary().pluginThatOffers(PluginFeature::Reset))
        return {};
    return steps.request({wire::ResetPlugins()}, cancelled).result;
}

StepResult resetApp(Driver& driver, StepRunner& steps, const ResetOptions& options,
                    const Cancelled& cancelled) {
    StepResult result;
    if (!driver.isFresh())
        result = steps.request({wire::ResetWindows()}, cancelled).result;
    else if (!options.appIsUnused)
        driver.restart(options.seed);
    // An app that goes on is judged like one that has just started.
    if (!driver.isFresh())
        driver.dropErrors(true);
    if (options.onCleared)
        options.onCleared();
    steps.values().startRun(driver.isFresh());
    return result.passed ? resetPlugins(steps, cancelled) : result;
}

} // namespace reprise
