#pragma once

#include "engine/os/files.h"
#include "formats/files/event.h"

#include <functional>
#include <memory>
#include <optional>

namespace reprise {

/// The append-only store of events. Any number of threads and processes may share one file.
/// Every failure is a Refusal, and a file that is damaged or too new is never written to.
class EventLog {
public:
    using Clock = std::function<std::int64_t()>;
    static constexpr int version = 3;

    explicit EventLog(const fs::path& file, Clock clock);
    /// The log in the state folder.
    EventLog();
    ~EventLog();

    /// Throws Refusal if the log is full, locked or read-only. It adds no event.
    void requireWritable();
    /// Once this returns, the event survives the death of the process.
    Event append(Actor actor, std::int64_t recording, Change change);
    /// Opens a new recording with this as its first event.
    Event start(Actor actor, events::Started started);
    /// Makes what was appended survive a power cut too.
    void sync();

    std::vector<Event> eventsOf(std::int64_t recording);
    /// The newest that passes. It reads none before that.
    std::optional<Event> lastOf(std::int64_t recording, const std::function<bool(const Change&)>& passes);
    /// The first event of each recording, newest first. With no purpose it takes all.
    std::vector<Event> starts(std::optional<RecordingPurpose> purpose, std::size_t most);
    /// Removes a whole recording, and notes that it did.
    void prune(Actor actor, std::int64_t recording);

private:
    struct Store;
    std::unique_ptr<Store> store_;
};

} // namespace reprise
