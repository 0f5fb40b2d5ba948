#include "engine/session.h"

#include "engine/system/process_id.h"
#include "formats/text.h"

namespace reprise {

Session::Session(Driver& driver, EventLog& log, SessionOptions given)
    : driver(driver), log(log), options(std::move(given)),
      secrets(options.projectFolder / ".reprise/users.json"), steps(driver, secrets),
      replayer(driver, secrets), resources(log),
      turns({steadyClock, [this] { return person.occupation(); },
             [this](const LeaseEvent& event) { noteLease(event); }}),
      journal(log, opening("record"), [this] { announce(); }),
      person(driver, journal, [this] { announce(); }) {}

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
    return {purpose,
            ownProcessId(),
            options.projectFolder.string(),
            options.testsFolder.string(),
            {{"app", options.app}}};
}

json::object Session::perform(const Caller& caller, const json::object& step,
                              std::chrono::milliseconds patience) {
    StepOutcome outcome = steps.run(step, true, caller.cancelled, patience);
    json::object& result = outcome.result;
    const bool isExpect = step.size() == 1 && arrayAt(step, "checks").size() == 1;
    if (isExpect)
        result.erase("checking");
    nameFailedCheck(result, step, {});
    std::optional<std::string> number;
    // A check made while a replay runs is not about the recording's last step, nor is an onlooker's.
    if (outcome.recordable && !turns.isReplaying() && (step.contains("action") || !turns.whyNot(caller)))
        number = journal.join({outcome.step, caller.actor, {}, result.contains("pending")});
    if (number) {
        json::object recorded = isExpect ? json::object{{"action", "expect"}} : outcome.step;
        if (isExpect)
            mergeInto(recorded, arrayAt(outcome.step, "checks").front().as_object());
        result["recorded"] = std::move(recorded);
        result["n"] =
            number->find('.') == std::string::npos ? json::value(std::stoll(*number)) : json::value(*number);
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
    journal.append(caller.actor, events::Noted{"reset", {{"result", result}}});
    if (flagAt(result, "passed"))
        result["restarted"] = driver.isFresh();
    return result;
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
    run.append(caller.actor, withoutSecrets(std::move(test)));
    plan.asTest = true;
    plan.cancelled = caller.cancelled;
    plan.beforeStep = caller.beforeStep;
    json::object result = replayer.replay(run, caller.actor, plan);
    result["recording"] = run.read([](const Recording& recording) { return recording.id; });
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
