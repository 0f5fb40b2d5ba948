#include "engine/session.h"

#include "engine/system/process_id.h"
#include "engine/trace/trace.h"
#include "formats/text.h"

namespace reprise {

Session::Session(Driver& driver, EventLog& log, SessionOptions given)
    : driver(driver), log(log), options(std::move(given)),
      secrets(options.projectFolder / ".reprise/users.json"), steps(driver, secrets, options.testsFolder),
      replayer(driver, secrets, steps), resources(log),
      turns({steadyClock, [this] { return person.occupation(); },
             [this](const LeaseEvent& event) { noteLease(event); }}),
      journal(log, opening("record"), [this] { announce(); }), linker(journal, steps.values),
      person(driver, linker, [this] { announce(); }) {}

void Session::noteLease(const LeaseEvent& event) {
    try {
        log.append("agent", 0, noteOf(event));
    } catch (const Refusal& refusal) {
        // The lease has changed hands all the same, perhaps on a thread that has nobody to refuse.
        person.notify("error", refusal.what());
    }
    announce();
}

void Session::requirePersonIdle(const Caller& caller) const {
    if (const std::string occupation = person.occupation(); caller.actor != "person" && !occupation.empty())
        throw busy(occupation);
}

events::Started Session::opening(const std::string& purpose) const {
    return {purpose, ownProcessId(), options.projectFolder.string(), options.testsFolder.string(),
            options.app.empty() ? TestHeader() : TestHeader{{"app", options.app}}};
}

json::object Session::perform(const Caller& caller, const json::object& step,
                              std::chrono::milliseconds patience) {
    // What the person has just done comes first. The probe sees to that, but a check of a file never reaches
    // it.
    if (!step.contains("action") && arrayAt(step, "checks").front().as_object().contains("file"))
        person.flush();
    StepOutcome outcome = steps.run(step, {.describe = true,
                                           .cancelled = caller.cancelled,
                                           .patience = patience,
                                           .evidence = options.evidenceFolder / ("check-" + randomHex(4))});
    json::object& result = outcome.result;
    result.erase("choices");
    const bool isExpect = step.size() == 1 && arrayAt(step, "checks").size() == 1;
    if (isExpect)
        result.erase("checking");
    nameFailedCheck(result, step, {});
    std::optional<Linker::Joined> joined;
    // A check made while a replay runs is not about the recording's last step, nor is an onlooker's.
    if (outcome.recordable && !turns.isReplaying() && (step.contains("action") || !turns.whyNot(caller)))
        joined = linker.join({outcome.step,
                              caller.actor,
                              {},
                              result.contains("pending"),
                              outcome.plugins,
                              outcome.fingerprints});
    if (joined) {
        json::object recorded = isExpect ? json::object{{"action", "expect"}} : joined->step;
        if (isExpect)
            mergeInto(recorded, arrayAt(joined->step, "checks").front().as_object());
        const std::string& number = joined->number;
        result["recorded"] = std::move(recorded);
        result["n"] =
            number.find('.') == std::string::npos ? json::value(std::stoll(number)) : json::value(number);
        if (!joined->linked.empty())
            result["linked"] = joined->linked;
    } else {
        json::object brief{{"passed", flagAt(result, "passed")}};
        for (const char* key : {"reason", "message"})
            if (result.contains(key))
                brief[key] = result.at(key);
        journal.append(caller.actor,
                       events::Noted{"unrecorded", {{"step", outcome.step}, {"result", brief}}});
    }
    return std::move(result);
}

json::object Session::resetApp(const Caller& caller, const fs::path& files) {
    json::object result{{"passed", true}};
    person.flush();
    if (driver.isFresh())
        driver.restart(files);
    else
        result = steps.ask({.op = "reset", .cancelled = caller.cancelled});
    person.syncProbe();
    steps.values.startRun(driver.isFresh());
    linker.forget();
    if (flagAt(result, "passed"))
        result = resetPlugins(caller.cancelled);
    journal.append(caller.actor, events::Noted{"reset", {{"result", result}}});
    if (flagAt(result, "passed"))
        result["restarted"] = driver.isFresh();
    return result;
}

json::object Session::resetPlugins(const Cancelled& cancelled) {
    return steps.vocabulary.pluginThatOffers("reset")
               ? steps.ask({.op = "reset_plugins", .cancelled = cancelled})
               : json::object{{"passed", true}};
}

void Session::hear(const json::object& news) {
    if (news.contains("appeared"))
        linker.sight(objectAt(news, "appeared"));
    else
        person.hear(news);
}

events::Loaded Session::withoutSecrets(events::Loaded test) {
    for (auto& entry : test.test.entries)
        entry.step = secrets.withholdIfPassword(std::move(entry.step));
    return test;
}

fs::path Session::newEvidenceStem(const std::string& name) const {
    return options.evidenceFolder /
           (slug(name, '-') + localTime(wallClock(), "-%Y%m%d-%H%M%S-") + randomHex(2));
}

json::object Session::runTest(const Caller& caller, events::Loaded test, ReplayPlan plan) {
    Journal run(log, opening("run"));
    if (plan.limit.count() == 0)
        plan.limit = std::chrono::milliseconds(numberAt(test.test.header, "timeout"));
    run.append(caller.actor, withoutSecrets(std::move(test)));
    plan.asTest = true;
    plan.manner.cancelled = caller.cancelled;
    plan.beforeStep = caller.beforeStep;
    json::object result = replayer.replay(run, caller.actor, plan);
    result["recording"] = run.read([](const Recording& recording) { return recording.id; });
    if (plan.trace == Trace::On || (plan.trace == Trace::OnFailure && !flagAt(result, "passed")))
        addTrace(result, run.events(), plan.manner.evidence);
    return result;
}

void Session::announce() {
    {
        const std::lock_guard lock(changeMutex_);
        ++changes_;
        if (watcher_)
            watcher_();
    }
    changed_.notify_all();
}

void Session::watch(std::function<void()> watcher) {
    const std::lock_guard lock(changeMutex_);
    watcher_ = std::move(watcher);
}

ReplayTurn::ReplayTurn(Session& session, const Caller& caller, const std::string& doing)
    : person_(session.person), turn_(session.turns.take(caller, doing, true)) {
    person_.flush();
    person_.update([](Person::State& state) {
        state.replaying = true;
        state.suggestions.clear();
    });
}

ReplayTurn::~ReplayTurn() {
    person_.update([](Person::State& state) { state.replaying = false; });
}

bool Session::waitUntil(const Caller& caller, std::chrono::milliseconds most,
                        const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + most;
    std::unique_lock lock(changeMutex_);
    while (true) {
        const std::uint64_t seen = changes_;
        lock.unlock();
        if (condition())
            return true;
        const auto now = std::chrono::steady_clock::now();
        if (now >= deadline || (caller.cancelled && caller.cancelled()))
            return false;
        lock.lock();
        // Nothing announces that a caller has hung up, so that is looked for now and then.
        changed_.wait_until(lock, caller.cancelled ? std::min(deadline, now + 200ms) : deadline,
                            [&] { return changes_ != seen; });
    }
}

} // namespace reprise
