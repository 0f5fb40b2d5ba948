#pragma once

#include "engine/log/linker.h"
#include "engine/person/person.h"
#include "engine/repair/mender.h"
#include "engine/run/replay.h"
#include "engine/turns/resources.h"
#include "engine/turns/turns.h"
#include "formats/refusal.h"

#include <atomic>
#include <condition_variable>

namespace reprise {

struct SessionOptions {
    fs::path projectFolder;
    fs::path testsFolder;
    /// For the pictures and outlines of failures.
    fs::path evidenceFolder;
    /// How the app was started, as a test's `app`.
    json::object app;
};

/// One app under Reprise, and everything that the tools share. Thread-safe.
class Session {
public:
    Session(Driver& driver, EventLog& log, SessionOptions options);
    ~Session() { turns.stop(); }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Refuses an agent what would pull the app from under the person.
    void requirePersonIdle(const Caller& caller) const;

    /// Runs a step, logs it, and has it join the recording if it belongs there.
    json::object perform(const Caller& caller, const json::object& step,
                         std::chrono::milliseconds patience = std::chrono::milliseconds(defaultTimeoutMs));
    /// Closes popups and dialogs, or restarts a fresh app. `files` is for a fresh app's working folder.
    json::object resetApp(const Caller& caller, const fs::path& files = {});
    /// Appends the test as a recording of its own, and replays that. The live recording is not touched.
    json::object runTest(const Caller& caller, events::Loaded test, ReplayPlan plan);

    /// Has the plugins bring the app to its defined start.
    json::object resetPlugins(const Cancelled& cancelled);
    /// Something that the probe says unasked. On the probe's thread.
    void hear(const json::object& news);
    /// With every password in it withheld, so that it can be logged.
    events::Loaded withoutSecrets(events::Loaded test);
    fs::path newEvidenceStem(const std::string& name) const;

    /// Wakes whoever waits for the session to change.
    void announce();
    /// `watcher` is called on every announcement, on that thread.
    void watch(std::function<void()> watcher);
    /// False if the time ran out or the caller gave up first.
    bool waitUntil(const Caller& caller, std::chrono::milliseconds most,
                   const std::function<bool()>& condition);

    Driver& driver;
    EventLog& log;
    const SessionOptions options;
    Secrets secrets;
    StepRunner steps;
    Replayer replayer;
    Resources resources;
    Turns turns;
    Journal journal;
    Linker linker;
    Person person;
    struct Proposed {
        std::int64_t recording = 0;
        std::int64_t rev = 0;
        Proposal proposal;
    };
    /// The last repair that was proposed. Only the call that has the turn may use it.
    std::optional<Proposed> proposed;

private:
    void noteLease(const LeaseEvent& event);
    events::Started opening(const std::string& purpose) const;

    std::mutex changeMutex_;
    std::condition_variable changed_;
    std::uint64_t changes_ = 0;
    std::function<void()> watcher_;
};

/// The turn of a call that replays steps. The person's input is not recorded while it lasts.
class ReplayTurn {
public:
    ReplayTurn(Session& session, const Caller& caller, const std::string& doing);
    ~ReplayTurn();
    ReplayTurn(const ReplayTurn&) = delete;
    ReplayTurn& operator=(const ReplayTurn&) = delete;

private:
    Person& person_;
    Turns::Scope turn_;
};

} // namespace reprise
