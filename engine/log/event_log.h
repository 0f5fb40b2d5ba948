#pragma once

#include "engine/os/files.h"
#include "formats/files/event.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace reprise {

/// Which test runs the log keeps by itself.
struct Retention {
    std::int64_t newestRuns = 500;
    std::chrono::days longest{30};
};

/// The append-only store of events. Any number of threads and processes may share one file.
/// Every failure is a Refusal, and a file that is damaged or too new is never written to.
class EventLog {
public:
    using Clock = std::function<std::int64_t()>;
    static constexpr int version = 5;

    explicit EventLog(const fs::path& file, Clock clock);
    /// The log in the state folder.
    EventLog();
    ~EventLog();

    /// Throws Refusal if the log is full, locked or read-only. It adds no event.
    void requireWritable();
    /// Once this returns, the event survives the death of the process. If it throws, the change is left as it
    /// was.
    Event append(Actor actor, std::int64_t recording, Change&& change);
    /// Opens a new recording with this as its first event.
    Event start(Actor actor, events::Started started);
    /// Makes what was appended survive a power cut too.
    void sync();

    std::vector<Event> eventsOf(std::int64_t recording);
    /// The same without the events that hold its steps and their results, which are most of a long test run.
    std::vector<Event> eventsBesideSteps(std::int64_t recording);
    /// The newest that passes. It reads none before that.
    std::optional<Event> lastOf(std::int64_t recording, const std::function<bool(const Change&)>& passes);
    /// The first event of each recording, newest first. With no purpose it takes all.
    std::vector<Event> starts(std::optional<RecordingPurpose> purpose, std::size_t most);
    /// Removes a whole recording, and notes that it did.
    void prune(Actor actor, std::int64_t recording);

    struct OldRun {
        std::int64_t recording = 0;
        std::string host;
    };
    /// The test runs that are past the retention, oldest first. It leaves out any that a report names, and
    /// any that someone has taken up or exported.
    std::vector<OldRun> oldRuns(const Retention& retention);
    /// Removes those of these runs that no report names and nobody has taken up, and notes nothing.
    void removeRuns(std::span<const std::int64_t> runs);
    /// These runs take the place of those that an earlier report in this file named.
    void setRunsOfReport(const std::string& file, std::span<const std::int64_t> runs);
    std::vector<std::string> reportFiles();

    /// With `Brief` it holds up no other process for long, and leaves for later what would.
    enum class Effort { Brief, Whole };
    /// Gives the space of what has been removed back to the disk.
    void compact(Effort effort);

private:
    struct Store;
    std::unique_ptr<Store> store_;
};

} // namespace reprise
